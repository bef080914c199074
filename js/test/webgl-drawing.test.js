import { testDrawing } from "./three/drawing.js";

testDrawing("webgl2");
