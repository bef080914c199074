import { testFeatures } from "./three/features.js";

testFeatures("three", false, "webgpu-compatibility");
