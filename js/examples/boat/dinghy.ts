import { BackSide, BoxGeometry, Group, Mesh, MeshStandardMaterial, PlaneGeometry } from "three/webgpu";

const [LENGTH, BEAM, DEPTH] = [5, 1.9, 0.85];
const [STATIONS, STRAKES] = [24, 16];

/** A point of the planking: `along` is from 0 at the stern to 1 at the bow, and `round` from -1 to 1 across. */
function planking(along: number, round: number): [number, number, number] {
  const fullness = (1 - Math.max(0, (along - 0.4) / 0.6) ** 2.4) * Math.min(1, 0.8 + along);
  const [sheer, keel] = [DEPTH * (1 + 0.3 * along ** 3), DEPTH * 0.5 * along ** 8];
  const rise = Math.abs(round) ** 3;
  const across = fullness * Math.sin((round * Math.PI) / 2);
  return [(along - 0.5) * LENGTH, keel + (sheer - keel) * rise, (BEAM / 2) * across];
}

/** An open boat with its bow along +X and its keel at y = 0. */
export function makeDinghy(): Group {
  const shell = new PlaneGeometry(1, 1, STATIONS + 1, STRAKES);
  const points = shell.getAttribute("position");
  for (let index = 0; index < points.count; index++) {
    const station = (index % (STATIONS + 2)) - 1;
    const [x, y, z] = planking(Math.max(station, 0) / STATIONS, 2 * points.getY(index));
    // One more station, drawn in to the centre line, closes the transom.
    points.setXYZ(index, x, y, station < 0 ? 0 : z);
  }
  shell.computeVertexNormals();

  const paint = new MeshStandardMaterial({ color: 0xc8401c, roughness: 0.6 });
  const lining = new MeshStandardMaterial({ color: 0x6b4526, roughness: 0.8, side: BackSide });
  const wood = new MeshStandardMaterial({ color: 0xc9a06a, roughness: 0.8 });
  const thwarts = [0.1, 0.4, 0.68].map((along) => {
    const [x, y, z] = planking(along, 0.9);
    return new Mesh(new BoxGeometry(0.3, 0.05, 1.94 * z).translate(x, y, 0), wood);
  });
  const dinghy = new Group().add(new Mesh(shell, paint), new Mesh(shell, lining), ...thwarts);
  dinghy.name = "dinghy";
  return dinghy;
}
