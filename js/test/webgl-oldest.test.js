import { testFeatures } from "./three/features.js";

testFeatures("three-oldest", false, "webgl2");
