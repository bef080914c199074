// Transparent parts, after the water. It is joined at run time to the linked `mesh.wesl` and to `WaterMap::WGSL`.

@group(3) @binding(0) var water_map: texture_2d<f32>;
@group(3) @binding(1) var opaque_depth: texture_2d<f32>;

fn fogged_by_water(input: Varyings, front: bool) -> vec4f {
    let seen = shaded(input, front);
    return vec4(neaptide_fog_glowing(water_map, camera.origin + input.position, seen.color.rgb, seen.emission), seen.color.a);
}

@fragment
fn before_water(input: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return fogged_by_water(input, front);
}

// The depth test passes what the buffer hides. Of that, what no opaque object hides lies behind water.
@fragment
fn beyond_water(input: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let color = fogged_by_water(input, front);
    let forward = camera.direction_from_ndc[3].xyz;
    if dot(input.position, forward) >= textureLoad(opaque_depth, vec2u(input.clip.xy), 0).x {
        discard;
    }
    return vec4(color.rgb, color.a * neaptide_through(water_map, camera.origin + input.position));
}
