import { base64url } from "jose";
// libs/contracts/src/problems.ts
/** Every error that a client can meet, by its stable code. They travel as RFC 9457 problems. */
const PROBLEMS = {
	"bad-request": {
		status: 400,
		title: "The request is malformed"
	},
	"bad-challenge": {
		status: 400,
		title: "The challenge is spent, expired or not for this device"
	},
	"request-expired": {
		status: 400,
		title: "That request has expired, or began in another browser"
	},
	"upstream-failed": {
		status: 400,
		title: "The sign-in at the company's provider failed"
	},
	"no-match": {
		status: 401,
		title: "That did not match"
	},
	unidentified: {
		status: 401,
		title: "That ID was not recognised"
	},
	"unknown-device": {
		status: 401,
		title: "This device is not registered"
	},
	"bad-signature": {
		status: 401,
		title: "The request is not signed with the device's key"
	},
	"bad-code": {
		status: 401,
		title: "That code is wrong, spent or expired"
	},
	unauthenticated: {
		status: 401,
		title: "Sign in first"
	},
	"stale-sign-in": {
		status: 401,
		title: "This needs a sign-in on a personal device in the last five minutes"
	},
	"weak-sign-in": {
		status: 401,
		title: "This app needs another sign-in than that one"
	},
	forbidden: {
		status: 403,
		title: "That is not allowed"
	},
	closed: {
		status: 403,
		title: "This way in is closed after too many failures; use a recovery code or ask an admin"
	},
	"not-found": {
		status: 404,
		title: "There is no such thing"
	},
	conflict: {
		status: 409,
		title: "That already exists"
	},
	"too-large": {
		status: 413,
		title: "The request is too large"
	},
	"wrong-host": {
		status: 421,
		title: "This is not the address that the site is set up for"
	},
	"bad-capture": {
		status: 422,
		title: "The capture cannot be used; try again"
	},
	"enrolment-refused": {
		status: 422,
		title: "These samples cannot be enrolled"
	},
	"too-many-attempts": {
		status: 429,
		title: "Too many attempts; wait and try again"
	},
	internal: {
		status: 500,
		title: "Something went wrong on the server"
	},
	unavailable: {
		status: 503,
		title: "The service is unavailable; try again shortly"
	}
};
/** An error whose code, message and facts are safe to show to a client. Its `cause` is private. */
var Problem = class Problem extends Error {
	constructor(code, detail = PROBLEMS[code].title, facts = {}, options) {
		super(detail, options);
		this.code = code;
		this.facts = facts;
		this.name = "Problem";
	}
	static fromJSON({ code, detail, gesture, sample, reason, retryAfterSeconds }) {
		return new Problem(code, detail, {
			gesture,
			sample,
			reason,
			retryAfterSeconds
		});
	}
	/** The same problem, saying more. */
	with(facts) {
		return new Problem(this.code, this.message, {
			...this.facts,
			...facts
		}, { cause: this.cause });
	}
	toJSON() {
		const { code, message: detail, facts } = this;
		return {
			type: `urn:paraph:problem:${code}`,
			...PROBLEMS[code],
			code,
			detail,
			...facts
		};
	}
};
// libs/contracts/src/api/routes.ts
/** Apart from the schemas, so that a page can call the API without loading them. */
const ROUTES = {
	createChallenge: [
		"POST",
		"/v1/challenges",
		"anyone"
	],
	attempt: [
		"POST",
		"/v1/attempts",
		"device"
	],
	identify: [
		"POST",
		"/v1/identifications",
		"device"
	],
	signInWithPassword: [
		"POST",
		"/v1/password-attempts",
		"device"
	],
	signOut: [
		"DELETE",
		"/v1/session",
		"session"
	],
	signOutDevice: [
		"POST",
		"/v1/devices/sign-out",
		"device"
	],
	getKeys: [
		"GET",
		"/v1/keys",
		"anyone"
	],
	listMethods: [
		"GET",
		"/v1/methods",
		"anyone"
	],
	inspectInvitation: [
		"POST",
		"/v1/invitations/inspect",
		"anyone"
	],
	acceptInvitation: [
		"POST",
		"/v1/invitations/accept",
		"anyone"
	],
	beginUpstream: [
		"POST",
		"/v1/upstream/begin",
		"anyone"
	],
	finishUpstream: [
		"POST",
		"/v1/upstream/finish",
		"anyone"
	],
	pairDevice: [
		"POST",
		"/v1/devices/pair",
		"anyone"
	],
	recover: [
		"POST",
		"/v1/devices/recover",
		"anyone"
	],
	bindWithPasswordAndGesture: [
		"POST",
		"/v1/devices/prove",
		"anyone"
	],
	joinPool: [
		"POST",
		"/v1/devices/join-pool",
		"anyone"
	],
	requestGrant: [
		"POST",
		"/v1/grants",
		"device"
	],
	checkGrant: [
		"POST",
		"/v1/grants/check",
		"anyone"
	],
	enrolWithGrant: [
		"POST",
		"/v1/grants/enrol",
		"device"
	],
	getAccount: [
		"GET",
		"/v1/me",
		"account"
	],
	listMyHistory: [
		"GET",
		"/v1/me/history",
		"account"
	],
	enrol: [
		"POST",
		"/v1/me/gestures",
		"fresh"
	],
	revokeMyGesture: [
		"DELETE",
		"/v1/me/gestures/:id",
		"fresh"
	],
	revokeMyDevice: [
		"DELETE",
		"/v1/me/devices/:id",
		"fresh"
	],
	setPassword: [
		"PUT",
		"/v1/me/password",
		"fresh"
	],
	removePassword: [
		"DELETE",
		"/v1/me/password",
		"fresh"
	],
	replaceRecoveryCodes: [
		"POST",
		"/v1/me/recovery-codes",
		"fresh"
	],
	createPairing: [
		"POST",
		"/v1/me/pairings",
		"fresh"
	],
	inspectGrant: [
		"POST",
		"/v1/me/grants/inspect",
		"fresh"
	],
	approveGrant: [
		"POST",
		"/v1/me/grants",
		"fresh"
	],
	exportMyData: [
		"GET",
		"/v1/me/export",
		"fresh"
	],
	eraseMe: [
		"DELETE",
		"/v1/me",
		"fresh"
	],
	listPeople: [
		"GET",
		"/v1/people",
		"people"
	],
	createPerson: [
		"POST",
		"/v1/people",
		"people"
	],
	getPerson: [
		"GET",
		"/v1/people/:id",
		"people"
	],
	updatePerson: [
		"PATCH",
		"/v1/people/:id",
		"people"
	],
	erasePerson: [
		"DELETE",
		"/v1/people/:id",
		"people"
	],
	invitePerson: [
		"POST",
		"/v1/people/:id/invitation",
		"people"
	],
	unlockPerson: [
		"POST",
		"/v1/people/:id/unlock",
		"people"
	],
	resetPerson: [
		"POST",
		"/v1/people/:id/reset",
		"people"
	],
	revokeGesture: [
		"DELETE",
		"/v1/gestures/:id",
		"people"
	],
	rollBackGesture: [
		"POST",
		"/v1/gestures/:id/rollback",
		"people"
	],
	recoverAdmin: [
		"POST",
		"/v1/admin-recovery",
		"admins"
	],
	listGroups: [
		"GET",
		"/v1/groups",
		"people"
	],
	createGroup: [
		"POST",
		"/v1/groups",
		"people"
	],
	renameGroup: [
		"PATCH",
		"/v1/groups/:id",
		"people"
	],
	deleteGroup: [
		"DELETE",
		"/v1/groups/:id",
		"people"
	],
	addMember: [
		"PUT",
		"/v1/groups/:id/members/:personId",
		"people"
	],
	removeMember: [
		"DELETE",
		"/v1/groups/:id/members/:personId",
		"people"
	],
	listPools: [
		"GET",
		"/v1/pools",
		"devices"
	],
	createPool: [
		"POST",
		"/v1/pools",
		"devices"
	],
	updatePool: [
		"PATCH",
		"/v1/pools/:id",
		"devices"
	],
	deletePool: [
		"DELETE",
		"/v1/pools/:id",
		"devices"
	],
	issuePoolToken: [
		"POST",
		"/v1/pools/:id/token",
		"devices"
	],
	revokePoolToken: [
		"DELETE",
		"/v1/pools/:id/token",
		"devices"
	],
	addSharedDevice: [
		"POST",
		"/v1/pools/:id/devices",
		"devices"
	],
	listDevices: [
		"GET",
		"/v1/devices",
		"devices"
	],
	revokeDevice: [
		"DELETE",
		"/v1/devices/:id",
		"devices"
	],
	listClients: [
		"GET",
		"/v1/clients",
		"clients"
	],
	createClient: [
		"POST",
		"/v1/clients",
		"clients"
	],
	getClient: [
		"GET",
		"/v1/clients/:id",
		"clients"
	],
	replaceClient: [
		"PUT",
		"/v1/clients/:id",
		"clients"
	],
	deleteClient: [
		"DELETE",
		"/v1/clients/:id",
		"clients"
	],
	replaceClientSecret: [
		"POST",
		"/v1/clients/:id/secret",
		"clients"
	],
	listSigningKeys: [
		"GET",
		"/v1/signing-keys",
		"site"
	],
	rotateSigningKeys: [
		"POST",
		"/v1/signing-keys",
		"site"
	],
	listAudit: [
		"GET",
		"/v1/audit",
		"audit"
	],
	exportAudit: [
		"GET",
		"/v1/audit.csv",
		"audit"
	],
	getStatistics: [
		"GET",
		"/v1/statistics",
		"audit"
	],
	getPolicy: [
		"GET",
		"/v1/policy",
		"site"
	],
	setPolicy: [
		"PUT",
		"/v1/policy",
		"site"
	],
	getTraining: [
		"GET",
		"/v1/training",
		"site"
	],
	startTraining: [
		"POST",
		"/v1/training/:id/start",
		"site"
	],
	rollBackModel: [
		"POST",
		"/v1/training/:id/rollback",
		"site"
	],
	listApiTokens: [
		"GET",
		"/v1/api-tokens",
		"admins"
	],
	createApiToken: [
		"POST",
		"/v1/api-tokens",
		"admins"
	],
	revokeApiToken: [
		"DELETE",
		"/v1/api-tokens/:id",
		"admins"
	]
};
/** ECDSA with P-256 and SHA-256 over the body's bytes, as base64url. The body holds the nonce and the captures. */
const SIGNATURE_HEADER = "paraph-signature";
/** Whether input that is not in the path travels as a JSON body; otherwise it is the query. */
const hasBody = (verb) => verb !== "GET" && verb !== "DELETE";
// libs/client/src/device-key.ts
/** Makes a device's key. Unless it is `exportable`, a browser can keep it in IndexedDB but no script can read it. */
function generateDeviceKey({ exportable = false } = {}) {
	return crypto.subtle.generateKey({
		name: "ECDSA",
		namedCurve: "P-256"
	}, exportable, ["sign", "verify"]);
}
/** The `device` of a request that binds or registers one. */
async function describeDevice(name, keys) {
	const { x = "", y = "" } = await crypto.subtle.exportKey("jwk", keys.publicKey);
	return {
		name,
		publicKey: {
			kty: "EC",
			crv: "P-256",
			x,
			y
		}
	};
}
async function sign(key, body) {
	const signature = await crypto.subtle.sign({
		name: "ECDSA",
		hash: "SHA-256"
	}, key, new TextEncoder().encode(body));
	return base64url.encode(new Uint8Array(signature));
}
// libs/client/src/api.ts
/** Every route of the JSON API, by name. Whatever goes wrong is thrown as a `Problem`. */
var Api = class Api {
	constructor(url, defaults = {}) {
		this.defaults = defaults;
		this.url = url.replace(/\/$/, "");
	}
	/** The same API, called with a session or an API token. */
	as(bearer) {
		return new Api(this.url, {
			...this.defaults,
			bearer
		});
	}
	async call(name, ...[input, options]) {
		const { bearer, key, signal } = {
			...this.defaults,
			...options
		};
		const [verb, pattern] = ROUTES[name];
		const fields = new Map(Object.entries(input ?? {}).filter(([, value]) => value !== void 0));
		const path = pattern.replace(/:(\w+)/g, (_, field) => {
			const value = String(fields.get(field));
			fields.delete(field);
			if ([
				"",
				".",
				".."
			].includes(value)) throw new Problem("bad-request", `${field}: "${value}" is not an id`);
			return encodeURIComponent(value);
		});
		const url = new URL(this.url + path);
		const headers = new Headers(bearer ? { authorization: `Bearer ${bearer}` } : {});
		const body = hasBody(verb) ? JSON.stringify(Object.fromEntries(fields)) : void 0;
		if (body) headers.set("content-type", "application/json");
		else for (const [field, value] of fields) url.searchParams.set(field, String(value));
		if (body && key) headers.set(SIGNATURE_HEADER, await sign(key, body));
		const response = await fetch(url, {
			method: verb,
			headers,
			body,
			signal
		}).catch((cause) => {
			signal?.throwIfAborted();
			throw new Problem("unavailable", `${this.url} cannot be reached`, {}, { cause });
		});
		const type = response.headers.get("content-type") ?? "";
		if (type.startsWith("application/problem+json")) throw Problem.fromJSON(await response.json());
		if (!response.ok) throw new Problem("unavailable", `${this.url} answered with status ${response.status}`);
		return type.startsWith("application/json") ? response.json() : response.blob();
	}
};
// libs/client/src/device.ts
/** A device that the site knows, and the calls that it signs. */
var Device = class Device {
	constructor(url, identity) {
		this.identity = identity;
		this.api = new Api(url);
	}
	/** Registers a new shared device with its pool's token. */
	static async joinPool(url, poolToken, name, keys) {
		keys ??= await generateDeviceKey();
		const { id } = await new Api(url).call("joinPool", {
			poolToken,
			device: await describeDevice(name, keys)
		});
		return new Device(url, {
			id,
			key: keys.privateKey
		});
	}
	challenge(options = {}) {
		return this.api.call("createChallenge", {
			...options,
			deviceId: this.identity.id
		});
	}
	/** Answers a challenge, with one gesture for each of its steps. */
	attempt({ nonce }, ...gestures) {
		return this.api.call("attempt", {
			nonce,
			gestures
		}, this.identity);
	}
	/** Both calls at once, for gestures that are already recorded. */
	async signIn(options, ...gestures) {
		return this.attempt(await this.challenge(options), ...gestures);
	}
	async signInWithPassword(options, password) {
		const { nonce } = await this.challenge(options);
		return this.api.call("signInWithPassword", {
			nonce,
			password
		}, this.identity);
	}
	/** Signs out whoever is signed in here, of every app. */
	async signOut() {
		const { nonce } = await this.challenge();
		await this.api.call("signOutDevice", { nonce }, this.identity);
	}
	/** Tells who wrote an ID gesture, for switching profiles. It proves nothing. */
	async identify(gesture) {
		const { nonce } = await this.challenge();
		return this.api.call("identify", {
			nonce,
			gesture
		}, this.identity);
	}
	/** Gets a code to show, by which a person can grant this shared device one enrolment. */
	async requestGrant() {
		const { nonce } = await this.challenge();
		return this.api.call("requestGrant", { nonce }, this.identity);
	}
	checkGrant(code) {
		return this.api.call("checkGrant", {
			deviceId: this.identity.id,
			code
		});
	}
	async enrolWithGrant(enrolment) {
		const { nonce } = await this.challenge();
		return this.api.call("enrolWithGrant", {
			...enrolment,
			nonce
		}, this.identity);
	}
};
export { Problem as a, generateDeviceKey as i, Api as n, describeDevice as r, Device as t };
