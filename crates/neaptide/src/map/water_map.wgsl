// The water, for a host's own materials. `map` is the texture of a `WaterMap`, and a `position` is in the host's
// coordinates. The file holds only functions, callees first, so that an engine can take them one at a time.
//
// Hosts call height, wetness, caustics, is_beyond, through, fog and fog_glowing. The others may change in any
// release. In those, a `point` or a `place` is measured from the camera.
//
// Row 0 of the map is `Header` in `header.rs`, and row 1 is `derived` in `paint.wesl`. Six levels of 128 x 128
// follow side by side, and under them three tiles of caustics of 256 x 256.

fn neaptide_header(map: texture_2d<f32>, index: i32) -> vec4f {
    return textureLoad(map, vec2i(index, 0), 0);
}

fn neaptide_derived(map: texture_2d<f32>, index: i32) -> vec4f {
    return textureLoad(map, vec2i(index, 1), 0);
}

fn neaptide_medium(map: texture_2d<f32>, column: vec4f, row: i32) -> vec4f {
    return neaptide_header(map, 12 + 3 * (i32(column.w) - 1) + row);
}

fn neaptide_column(map: texture_2d<f32>, place: vec2f) -> vec4f {
    // The surface's y, the still level, the waves' standard deviation, and the body's number: 0 for no water.
    for (var index = 0; index < 6; index++) {
        let level = neaptide_header(map, 6 + index);
        let offset = place - level.xy;
        if all(abs(offset) < vec2f(63.0 * level.w)) {
            let at = offset / level.w + 63.5;
            let first = vec2i(128 * index, 2);
            let number = textureLoad(map, first + vec2i(at + 0.5), 0).w;
            var sum = vec4f(0.0);
            for (var corner = 0; corner < 4; corner++) {
                let side = vec2i(corner % 2, corner / 2);
                let texel = textureLoad(map, first + vec2i(at) + side, 0);
                let shares = abs(1.0 - vec2f(side) - fract(at));
                sum += vec4f(texel.xyz, 1.0) * (shares.x * shares.y * f32(texel.w == number));
            }
            return vec4f(sum.xyz / sum.w, number);
        }
    }
    return neaptide_header(map, 3);
}

fn neaptide_wet_column(map: texture_2d<f32>, point: vec3f) -> vec4f {
    let column = neaptide_column(map, point.xz);
    return select(vec4f(0.0), column, point.y < column.x && point.y > neaptide_medium(map, column, 2).w);
}

fn neaptide_clearance(map: texture_2d<f32>, point: vec3f, water: vec4f) -> f32 {
    // The height over one body, which is taken to go on flat past its shore.
    let column = neaptide_column(map, point.xz);
    return point.y - select(water.y, column.x, column.w == water.w);
}

fn neaptide_ray_start(map: texture_2d<f32>, point: vec3f) -> vec3f {
    // Where the line of sight to a point leaves the near plane.
    let near = neaptide_header(map, 0).w;
    let forward = neaptide_header(map, 1);
    let depth = dot(point, forward.xyz);
    if forward.w > 0.0 {
        return point - forward.xyz * max(depth - near, 0.0);
    }
    return point * min(near / max(depth, 1e-6), 1.0);
}

fn neaptide_crossing(map: texture_2d<f32>, dry: vec3f, wet: vec3f, water: vec4f) -> vec3f {
    // False position. Each end carries its height over the surface.
    var above = vec4f(dry, max(neaptide_clearance(map, dry, water), 1e-6));
    var below = vec4f(wet, min(neaptide_clearance(map, wet, water), -1e-6));
    for (var turn = 0; turn < 3; turn++) {
        let guess = mix(below.xyz, above.xyz, below.w / (below.w - above.w));
        let clearance = neaptide_clearance(map, guess, water);
        if clearance > 0.0 {
            above = vec4f(guess, max(clearance, 1e-6));
        } else {
            below = vec4f(guess, min(clearance, -1e-6));
        }
    }
    return mix(below.xyz, above.xyz, below.w / (below.w - above.w));
}

fn neaptide_refracted_cosine(cosine: f32) -> f32 {
    return sqrt(1.0 - (1.0 - cosine * cosine) / (1.333 * 1.333));
}

fn neaptide_daylight_left(map: texture_2d<f32>, water: vec4f, depth: f32) -> vec3f {
    let dims_objects = neaptide_medium(map, water, 0).w;
    return exp(-neaptide_medium(map, water, 1).rgb * dims_objects * max(depth, 0.0) / neaptide_derived(map, 0).y);
}

fn neaptide_relit(map: texture_2d<f32>, water: vec4f, point: vec3f, depth: f32) -> vec3f {
    // The twin of `relit` in `relighting.wesl`, for a surface that is half turned to each lamp.
    let sky = neaptide_derived(map, 1);
    let rate = neaptide_medium(map, water, 1).rgb * neaptide_medium(map, water, 0).w;
    var given = sky.rgb + neaptide_derived(map, 2).rgb + 1e-12;
    var kept = given * neaptide_daylight_left(map, water, depth);
    for (var first = 12; first < 12 + 3 * i32(sky.w); first += 3) {
        let place = neaptide_derived(map, first);
        let intensity = neaptide_derived(map, first + 1);
        let cone = neaptide_derived(map, first + 2);
        let apart = max(distance(place.xyz, point), 1e-3);
        let toward = (place.xyz - point) / apart;
        let beam = saturate(cone.w - dot(cone.xyz, toward)) / max(apart, intensity.w);
        let matte = intensity.rgb * (1.0 - pow(clamp(apart * place.w, 1e-6, 1.0), 4.0)) * beam * beam / 6.2832;
        given += matte;
        kept += matte * exp(-rate * min(apart, max(depth, 0.0) / max(toward.y, 1e-6)));
    }
    return kept / given;
}

fn neaptide_seen_from_air(map: texture_2d<f32>, water: vec4f, start: vec3f, point: vec3f) -> mat3x3f {
    // The twin of `look_behind` and `refraction` in `refraction.wesl`.
    let entry = neaptide_crossing(map, start, point, water);
    let downwelling = neaptide_medium(map, water, 1);
    let depth = max(entry.y - point.y, 0.0);
    let straight = distance(entry, point);
    let bent = max(depth / neaptide_refracted_cosine((start.y - point.y) / (distance(start, point) + 1e-6)), 0.2 * straight);
    let path = mix(bent, straight, saturate((point.y - water.y) / (0.1 * downwelling.w + 1e-3)));
    let clear = exp(-neaptide_medium(map, water, 0).rgb * path);
    let daylight = neaptide_derived(map, 1).rgb + neaptide_derived(map, 2).rgb;
    let glow = neaptide_medium(map, water, 2).rgb * daylight * (1.0 - clear * neaptide_daylight_left(map, water, depth));
    return mat3x3f(clear * neaptide_relit(map, water, point, depth), clear, glow);
}

fn neaptide_seen_from_water(map: texture_2d<f32>, water: vec4f, start: vec3f, point: vec3f) -> mat3x3f {
    // The twin of `through_water` in `medium.wesl`, which names the numbers.
    let path = distance(start, point) + 1e-6;
    let direction = (point - start) / path;
    let extinction = neaptide_medium(map, water, 0).rgb;
    let downwelling = neaptide_medium(map, water, 1).rgb;
    let to_sun = neaptide_derived(map, 0).xyz;
    let sun = neaptide_derived(map, 2).rgb;
    let diffuse = neaptide_medium(map, water, 2).rgb * exp(1.25 * (direction.y + 1.0));
    let forward_share = 1.0 - downwelling / max(extinction, vec3f(1e-6));
    let g = 0.72;
    let halo = 0.07 * (1.0 - g * g) / pow(1.0 + g * g - 2.0 * g * dot(direction, to_sun), 1.5);
    let glow = diffuse / (1.0 + 0.5 * diffuse) * (neaptide_derived(map, 1).rgb + sun) + forward_share * halo * sun * saturate(direction.y + 0.4);
    let depth = max(water.y - start.y - direction.y / (2.0 / path + extinction), vec3f(0.0));
    let clear = exp(-extinction * path);
    return mat3x3f(clear, clear, glow * exp(-downwelling * depth / to_sun.y) * (1.0 - clear));
}

fn neaptide_focus_stops(map: texture_2d<f32>, layer: i32, tiles: vec2f, cell: vec2u, salt: u32) -> vec2f {
    // A tile of caustics at the hashed offset of one cell: the twin of `tile_offset` in `tiling.wesl`.
    var bits = (cell.x * 0x9e3779b1u + cell.y * 0x85ebca77u) ^ salt;
    bits = (bits ^ (bits >> 15u)) * 0xc2b2ae3du;
    bits = (bits ^ (bits >> 13u)) * 0x27d4eb2fu;
    bits = bits ^ (bits >> 16u);
    let at = 256.0 * fract(tiles) + 2.0 * vec2f(vec2u(bits, bits >> 8u) % 128u);
    var sum = vec2f(0.0);
    for (var corner = 0; corner < 4; corner++) {
        let side = vec2i(corner % 2, corner / 2);
        let shares = abs(1.0 - vec2f(side) - fract(at));
        sum += textureLoad(map, vec2i(256 * layer, 130) + (vec2i(at) + side) % 256, 0).xy * (shares.x * shares.y);
    }
    return sum;
}

fn neaptide_cascade_focus(map: texture_2d<f32>, layer: i32, tiles: vec2f) -> vec2f {
    // The twin of `taps` in `tiling.wesl`. A float cannot hold 32 bits, so integers come in halves.
    let bits = vec3u(neaptide_derived(map, 4 + 3 * layer).xyz) + vec3u(neaptide_derived(map, 5 + 3 * layer).xyz) * 65536u;
    let lattice = vec2f(2.0 * tiles.x - tiles.y, 2.0 * tiles.y);
    let cell = vec2u(2u * bits.x - bits.y, 2u * bits.y) + bitcast<vec2u>(vec2i(floor(lattice)));
    let t = fract(lattice);
    let barycentric = vec3f(abs(1.0 - t.x - t.y), min(t, 1.0 - t.yx));
    let weights = normalize(barycentric * barycentric);
    return neaptide_focus_stops(map, layer, tiles, cell + u32(t.x + t.y > 1.0), bits.z) * (weights.x * weights.x)
        + neaptide_focus_stops(map, layer, tiles, cell + vec2u(1u, 0u), bits.z) * (weights.y * weights.y)
        + neaptide_focus_stops(map, layer, tiles, cell + vec2u(0u, 1u), bits.z) * (weights.z * weights.z);
}

fn neaptide_height(map: texture_2d<f32>, position: vec3f) -> f32 {
    // The y of the surface at this x, z, or -1e9 where there is no water.
    let eye = neaptide_header(map, 0).xyz;
    let column = neaptide_column(map, position.xz - eye.xz);
    return select(-1e9, eye.y + column.x, column.w > 0.0);
}

fn neaptide_wetness(map: texture_2d<f32>, position: vec3f) -> f32 {
    // 1 under the water and as high as most crests come, and 0 above the highest and what wicks up from them.
    let point = position - neaptide_header(map, 0).xyz;
    let column = neaptide_column(map, point.xz);
    let soaked = max(column.x, column.y + column.z);
    let dry = max(soaked, column.y + 3.0 * column.z) + 0.04;
    return select(0.0, 1.0 - smoothstep(0.0, 1.0, (point.y - soaked) / max(dry - soaked, 0.04)), column.w > 0.0 && point.y > neaptide_medium(map, column, 2).w);
}

fn neaptide_caustics(map: texture_2d<f32>, position: vec3f) -> f32 {
    // The factor on sunlight at a point: the twin of `focusing` in `caustics.wesl`, which names the numbers.
    let point = position - neaptide_header(map, 0).xyz;
    let water = neaptide_wet_column(map, point);
    let to_sun = neaptide_derived(map, 0);
    if water.w != 1.0 || to_sun.w == 0.0 {
        return 1.0;
    }
    let path = max(water.y - point.y, 0.0) / to_sun.y;
    let entry = vec3f(point.xz + to_sun.xz * path, 1.0);
    let place = vec2f(dot(entry, neaptide_header(map, 4).xyz), dot(entry, neaptide_header(map, 5).xyz));
    let unscattered = exp(-0.3 * (neaptide_medium(map, water, 0).g - neaptide_medium(map, water, 1).g) * path);
    let ray = point - neaptide_ray_start(map, point);
    let width = dot(neaptide_header(map, 2).xy, vec2f(1.0, dot(point, neaptide_header(map, 1).xyz)));
    let footprint = width * inverseSqrt(max(abs(ray.y) / (length(ray) + 1e-6), 0.05));
    var factor = 1.0;
    for (var layer = 0; layer < 3; layer++) {
        let cascade = neaptide_derived(map, 3 + 3 * layer);
        let depth = path / cascade.w;
        let unwashed = saturate((5.0 - depth) / (5.0 - 1.15));
        let contrast = min(depth / 0.5, unwashed * unwashed) * unscattered * (1.0 - smoothstep(1.5, 9.0, footprint * cascade.z * 256.0));
        if contrast > 0.0 {
            let stops = neaptide_cascade_focus(map, layer, cascade.xy + place * cascade.z);
            factor *= mix(1.0, mix(stops.x, stops.y, saturate((depth - 0.5) / (1.15 - 0.5))), contrast);
        }
    }
    return factor;
}

fn neaptide_is_beyond(map: texture_2d<f32>, position: vec3f) -> bool {
    // Whether the surface lies between the camera and a point.
    let point = position - neaptide_header(map, 0).xyz;
    let around = neaptide_wet_column(map, neaptide_ray_start(map, point));
    if around.w > 0.0 {
        return neaptide_clearance(map, point, around) > 0.0;
    }
    return neaptide_wet_column(map, point).w > 0.0;
}

fn neaptide_through(map: texture_2d<f32>, position: vec3f) -> f32 {
    // The share of a point's light that crosses the surface on its way to the camera (Schlick 1994). From below too,
    // the line of sight stands for the ray in the air: bent light gets in from any point, so none may vanish.
    if !neaptide_is_beyond(map, position) {
        return 1.0;
    }
    let point = position - neaptide_header(map, 0).xyz;
    let ray = point - neaptide_ray_start(map, point);
    let grazing = saturate(1.0 - abs(ray.y) / (length(ray) + 1e-6));
    let squared = grazing * grazing;
    return 1.0 - mix(0.02037, 1.0, squared * squared * grazing);
}

fn neaptide_path(map: texture_2d<f32>, position: vec3f) -> mat3x3f {
    // The factors on the light that a point reflects and on its own, and what the water adds on the way to the camera.
    let point = position - neaptide_header(map, 0).xyz;
    let start = neaptide_ray_start(map, point);
    let around = neaptide_wet_column(map, start);
    if around.w == 0.0 {
        let water = neaptide_wet_column(map, point);
        if water.w == 0.0 {
            return mat3x3f(vec3f(1.0), vec3f(1.0), vec3f(0.0));
        }
        return neaptide_seen_from_air(map, water, start, point);
    }
    if neaptide_clearance(map, point, around) > 0.0 {
        // Radiance grows with the square of the index as light enters the water.
        let path = neaptide_seen_from_water(map, around, start, neaptide_crossing(map, point, start, around));
        return mat3x3f(path[0] * (1.333 * 1.333), path[1] * (1.333 * 1.333), path[2]);
    }
    let path = neaptide_seen_from_water(map, around, start, point);
    return mat3x3f(path[0] * neaptide_relit(map, around, point, around.y - point.y), path[1], path[2]);
}

fn neaptide_fog_glowing(map: texture_2d<f32>, position: vec3f, radiance: vec3f, emission: vec3f) -> vec3f {
    // As `neaptide_fog`. `emission` is the part of the radiance that is the point's own light.
    let path = neaptide_path(map, position);
    return path[0] * max(radiance - emission, vec3f(0.0)) + path[1] * min(emission, radiance) + path[2];
}

fn neaptide_fog(map: texture_2d<f32>, position: vec3f, radiance: vec3f) -> vec3f {
    // A point's radiance as it reaches the camera, but for the share that the surface reflects.
    return neaptide_fog_glowing(map, position, radiance, vec3f(0.0));
}
