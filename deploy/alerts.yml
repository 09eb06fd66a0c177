# Prometheus rules, for targets under the job "paraph". docs/reference/monitoring.md says what to do about each.
groups:
  - name: paraph
    rules:
      - alert: ParaphServiceMissing
        expr: |
          (
          absent(paraph_dependency_up{service="gateway"})
          or absent(paraph_dependency_up{service="preprocess"})
          or absent(paraph_dependency_up{service="verifier"})
          or absent(paraph_dependency_up{service="identifier"})
          or absent(paraph_dependency_up{service="trainer"})
          ) unless on () paraph_dependency_up{service="all"}
        for: 1m
        labels: { severity: critical }
        annotations: { summary: 'No {{ $labels.service }} is running' }

      - alert: ParaphDependencyDown
        expr: |
          paraph_dependency_up == 0
        for: 1m
        labels: { severity: critical }
        annotations: { summary: 'The {{ $labels.dependency }} does not answer a {{ $labels.service }}' }

      - alert: ParaphSignInsFailing
        expr: |
          sum(rate(paraph_sign_ins_total{outcome=~"unavailable|internal"}[5m]))
          / sum(rate(paraph_sign_ins_total[5m])) > 0.01
        for: 5m
        labels: { severity: critical }
        annotations: { summary: 'Over 1% of sign-ins end in a server error' }

      - alert: ParaphOverloaded
        expr: |
          sum by (service) (rate(paraph_shed_requests_total[5m])) > 0
        for: 6m
        labels: { severity: warning }
        annotations: { summary: 'The {{ $labels.service }} is turning requests away' }

      - alert: ParaphSlowVerdicts
        expr: |
          histogram_quantile(0.99, sum by (le) (rate(paraph_stage_seconds_bucket{stage="preprocess.verify"}[5m]))) > 0.25
        for: 10m
        labels: { severity: warning }
        annotations: { summary: 'One verdict in a hundred takes over 250 ms' }

      - alert: ParaphManyRefusals
        expr: |
          sum by (method) (rate(paraph_sign_ins_total{outcome=~"no-match|bad-capture|too-many-attempts|closed"}[15m]))
          / sum by (method) (rate(paraph_sign_ins_total[15m])) > 0.3
          and sum by (method) (increase(paraph_sign_ins_total[15m])) > 50
        for: 15m
        labels: { severity: warning }
        annotations: { summary: 'Over 30% of {{ $labels.method }} attempts are refused' }

      - alert: ParaphTrainingBacklog
        expr: |
          max by (method) (paraph_training_backlog) > 100
        for: 30m
        labels: { severity: warning }
        annotations: { summary: '{{ $value }} {{ $labels.method }} accounts wait for a model' }

      - alert: ParaphSiteTrainingFailed
        expr: |
          max by (model) (paraph_site_training_failed) == 1
        for: 30m
        labels: { severity: warning }
        annotations: { summary: 'The last training run of {{ $labels.model }} failed' }

      - alert: ParaphRestarting
        expr: |
          changes(process_start_time_seconds{job="paraph"}[30m]) > 2
        for: 1m
        labels: { severity: warning }
        annotations: { summary: 'A {{ $labels.service }} keeps restarting' }
