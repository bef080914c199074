import { testFeatures } from "./three/features.js";

testFeatures("three", true, "webgpu-compatibility");
