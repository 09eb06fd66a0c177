export { n as Api, t as Device, a as Problem, r as describeDevice, i as generateDeviceKey } from "./src-pzIs2ppm.js";
