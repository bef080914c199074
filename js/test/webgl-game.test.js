import { testFeatures } from "./three/features.js";

testFeatures("three", true, "webgl2");
