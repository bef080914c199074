import { testDrawing } from "./three/drawing.js";

testDrawing("webgpu");
