// Which fragments of the mesh are water. Only a fragment shader may call these.

import package::mask::mask::is_masked;
import package::surface::bindings::view;
import package::surface::layers::LAYER_MASK;
import package::surface::mesh::Varyings;
import package::surface::outline::is_inside_outline;
import package::surface::point::{SurfacePoint, surface_point};
import package::surface::screen::toward_eye;

fn discard_masked(varyings: Varyings) {
    var surface = SurfacePoint();
    surface.position = varyings.position;
    surface.pixel = varyings.clip.xy - view.corner;
    if view.layer != LAYER_MASK && is_masked(surface) {
        discard;
    }
}

fn discard_dry(varyings: Varyings, side: f32) {
    // Rounding can turn a sliver at the horizon over, and its wrong side would draw a line there.
    let is_turned_over = varyings.relief == 0.0 && side * toward_eye(varyings.position).y < 0.0;
    if is_turned_over || !is_inside_outline(varyings.position.xz) {
        discard;
    }
    discard_masked(varyings);
}

// Of a lake or an ocean. The derivatives come first, as some GPUs have none after a discard.
fn wet_point(varyings: Varyings, side: f32) -> SurfacePoint {
    let along_x = dpdx(varyings.rest);
    let along_y = dpdy(varyings.rest);
    discard_dry(varyings, side);
    return surface_point(varyings, side, along_x, along_y);
}

// Of a river.
fn unmasked_point(varyings: Varyings, side: f32) -> SurfacePoint {
    let along_x = dpdx(varyings.rest);
    let along_y = dpdy(varyings.rest);
    discard_masked(varyings);
    return surface_point(varyings, side, along_x, along_y);
}
