//! A scene with its files loaded and its water checked.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use glam::{DMat4, DQuat, DVec3, Vec3, Vec3Swizzles, Vec4};
use neaptide::sim::{BodyKind, BodySettings, HeightField, Surface, WAVE_MODEL, check::Within};
use neaptide::{Panorama, SkyModel, World};

use crate::bed::BedSource;
use crate::model::Material;
use crate::{Error, Files, Model, ObjectSettings, SCENE_NAMES, Scene, Shape, decode_text, panorama, showcase};

/// A scene that is ready to draw or to query.
#[derive(Clone)]
pub struct Stage {
    scene: Scene,
    files: Files,
    world: World,
    panorama: Option<Panorama>,
    bed: Option<Arc<HeightField>>,
    bed_source: Option<BedSource>,
    /// By the `model` of the objects that use them, or by the name of their shape.
    models: BTreeMap<String, Arc<Placeable>>,
}

/// A model, with the bounds that take a walk over it to find.
pub(crate) struct Placeable {
    pub model: Model,
    pub bounds: (Vec3, Vec3),
}

impl Placeable {
    fn new(model: Model) -> Arc<Self> {
        Arc::new(Self { bounds: model.bounds().unwrap_or_default(), model })
    }

    /// Half the size of the box round it in the world's axes, when placed by `transform`.
    pub fn half_size(&self, transform: DMat4) -> DVec3 {
        let half = (self.bounds.1.as_dvec3() - self.bounds.0.as_dvec3()) / 2.0;
        DVec3::AXES.into_iter().map(|axis| transform.transform_vector3(axis * half).abs()).sum()
    }
}

/// An ocean feels the floor everywhere, and ends at it.
fn lay_floor(body: &mut BodySettings, floor_y: f64) {
    /// The least depth that waves can be given, in metres.
    const LEAST_DEPTH_M: f64 = 0.1;
    let floor = (body.level - floor_y).clamp(LEAST_DEPTH_M, 12_000.0);
    if body.kind == BodyKind::Ocean && body.level > floor_y {
        let depth = body.waves.depth;
        (body.bottom, body.waves.depth) =
            (body.bottom.or(Some(floor_y)), Some(depth.map_or(floor, |it| it.min(floor))));
        // A saved change repeats the depth that the body was given.
        for change in body.weather.iter_mut().filter(|change| change.waves.depth == depth) {
            change.waves.depth = body.waves.depth;
        }
    }
}

impl Stage {
    /// Opens a built-in scene, a `.toml` or `.json` scene file, a `.gltf` or `.glb` model in the default sea, or an
    /// `.hdr` panorama over the open sea, and applies `PATH=VALUE` overrides.
    pub fn open(name: &str, overrides: &[String]) -> Result<Self, Error> {
        Self::open_in(Files::default(), name, overrides)
    }

    /// [`Stage::open`], with the files from elsewhere.
    pub fn open_in(mut files: Files, name: &str, overrides: &[String]) -> Result<Self, Error> {
        let mut models = BTreeMap::new();
        let extension = Path::new(name).extension().map(|it| it.to_string_lossy().to_lowercase());
        let mut scene = match (neaptide_art::scene_text(name), extension.as_deref()) {
            (Some(text), _) => Scene::parse(name, text)?,
            (None, Some("toml" | "json")) => {
                let scene = Scene::parse(name, &decode_text(&files.require(name)?))?;
                if let Files::Folder(folder) = &mut files {
                    folder.path.push(Path::new(name).with_file_name(""));
                }
                scene
            }
            (None, Some("gltf" | "glb")) => {
                let model = Placeable::new(files.read_model(name)?);
                showcase::sea_around(name, models.entry(name.into()).or_insert(model))
            }
            (None, Some("hdr")) => {
                let mut scene = Scene::parse(name, neaptide_art::scene_text("open-sea").unwrap_or_default())?;
                (scene.sky.model, scene.sky.file) = (SkyModel::Panorama, Some(name.into()));
                scene
            }
            _ => {
                let kinds = "a .toml or .json scene file, a .gltf or .glb model, or an .hdr panorama";
                return Err(Error::Scene(format!(
                    "`{name}` is not a built-in scene ({}), {kinds}",
                    SCENE_NAMES.join(", ")
                )));
            }
        };
        overrides.iter().try_for_each(|assignment| scene.set(assignment))?;
        Self { models, ..Self::empty(files) }.with_scene(scene)
    }

    /// Loads a scene whose paths lead into `files`.
    pub fn new(scene: Scene, files: Files) -> Result<Self, Error> {
        Self::empty(files).with_scene(scene)
    }

    /// Whether this is one of the scene's files, whether or not its present settings need it.
    pub fn has_input(&self, path: &Path) -> bool {
        self.files.is_input(path, self.scene.bed.iter().flat_map(|bed| &bed.file).chain(&self.scene.sky.file))
    }

    fn empty(files: Files) -> Self {
        let (scene, world, bed, bed_source, models) = Default::default();
        Self { scene, files, world, panorama: None, bed, bed_source, models }
    }

    /// Another scene over the same files. What the two have in common is not loaded again.
    pub fn with_scene(&self, scene: Scene) -> Result<Self, Error> {
        scene.check()?;
        let mut keys: Vec<&str> = scene.object.iter().map(model_key).collect();
        keys.extend(scene.object.iter().filter_map(|object| object.mask_model.as_deref()));
        keys.extend(scene.floor.map(|_| FLOOR_KEY));
        let mut models = BTreeMap::new();
        for key in keys {
            let model = match self.models.get(key).or(models.get(key)) {
                Some(model) => Arc::clone(model),
                None => Placeable::new(self.load(key)?),
            };
            models.insert(key.to_owned(), model);
        }

        let same_picture = scene.sky.model == self.scene.sky.model && scene.sky.file == self.scene.sky.file;
        let panorama = if same_picture { self.panorama.clone() } else { panorama::load(&self.files, &scene.sky)? };
        let mut stage = Self { scene, models, panorama, ..Self::empty(self.files.clone()) };
        stage.bed_source = BedSource::of(&stage);
        let same_bed = stage.bed_source == self.bed_source;
        stage.bed = match &stage.bed_source {
            Some(_) if same_bed => self.bed.clone(),
            Some(source) => source.build(&self.files)?.map(Arc::new),
            None => None,
        };
        let same_water = same_bed
            && stage.scene.floor_y() == self.scene.floor_y()
            && stage.scene.world_settings() == self.scene.world_settings();
        stage.world = if same_water { self.world.clone() } else { stage.build_world()? };
        Ok(stage)
    }

    fn build_world(&self) -> Result<World, Error> {
        let mut settings = self.scene.world_settings();
        settings.bed = self.bed().cloned();
        let read = |name: &str| self.files.read_buoy_text(name);
        for (index, body) in settings.water.iter_mut().enumerate() {
            body.waves.load_buoy_file(&read).within(format_args!("water.{index}.waves"))?;
            self.scene.floor_y().inspect(|floor_y| lay_floor(body, *floor_y));
            for (place, change) in body.weather.iter_mut().enumerate() {
                change.waves.load_buoy_file(&read).within(format_args!("water.{index}.weather.{place}.waves"))?;
            }
        }
        let world = World::from_settings(&settings)?;
        for (index, lake) in world.bodies().enumerate().filter(|(_, body)| body.is_dry()) {
            lake.notice().cloned().map_or(Ok(()), Err).within(format_args!("water.{index}"))?;
        }
        Ok(world)
    }

    fn load(&self, key: &str) -> Result<Model, Error> {
        let material = Material { base_color: Vec4::ONE, metallic: 0.0, roughness: 0.8, ..Material::default() };
        match key {
            SPHERE_KEY => Ok(Model::ellipsoid(Vec3::ONE, material)),
            BOX_KEY => Ok(Model::cuboid(Vec3::ONE, material)),
            FLOOR_KEY => Ok(Model::disc(material)),
            name => self.files.read_model(name),
        }
    }

    pub(crate) fn mask_model(&self, object: &ObjectSettings) -> Option<&Model> {
        Some(&self.models.get(object.mask_model.as_ref()?)?.model)
    }

    pub(crate) fn panorama(&self) -> Option<&Panorama> {
        self.panorama.as_ref()
    }

    /// The scene as it was given.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The scene with its presets, defaults and buoy files filled in.
    pub fn resolved_scene(&self) -> Scene {
        let mut water: Vec<_> = self.world.bodies().map(|body| body.settings().clone()).collect();
        water.iter_mut().zip(&self.scene.water).for_each(|(body, given)| body.id = given.id);
        // What the floor gave a body would go stale if it were saved.
        for (body, given) in water.iter_mut().zip(&self.scene.water).filter(|(body, _)| body.kind == BodyKind::Ocean) {
            let depth = given.waves.depth;
            (body.bottom, body.waves.depth) = (given.bottom, depth);
            body.weather.iter_mut().for_each(|change| change.waves.depth = depth);
        }
        Scene { wave_model: WAVE_MODEL, water, ..self.scene.clone() }
    }

    /// The water.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The heights that the water feels. There are none unless some water needs them and the scene has ground.
    pub fn bed(&self) -> Option<&HeightField> {
        self.bed.as_deref()
    }

    /// The floor, as an object that is centred under a camera at `eye`.
    pub(crate) fn floor(&self, eye: DVec3) -> Option<(ObjectSettings, &Arc<Placeable>)> {
        /// Both are a little less than the reach of the drawn sea, so the floor never shows beyond it.
        const LEAST_RADIUS_M: f64 = 25_000.0;
        const RADIUS_OVER_HEIGHT: f64 = 4000.0;
        let object = ObjectSettings {
            position: eye.with_y(self.scene.floor_y()?).into(),
            scale: LEAST_RADIUS_M.max(RADIUS_OVER_HEIGHT * (eye.y - self.scene.sea_level())),
            color: Some(self.scene.floor?.color),
            ..Default::default()
        };
        Some((object, self.models.get(FLOOR_KEY)?))
    }

    pub(crate) fn objects(&self) -> impl Iterator<Item = (&ObjectSettings, &Arc<Placeable>)> {
        self.scene.object.iter().map(|object| (object, &self.models[model_key(object)]))
    }
}

/// No file can have these names, which hold a NUL.
const SPHERE_KEY: &str = "\0sphere";
const BOX_KEY: &str = "\0box";
const FLOOR_KEY: &str = "\0floor";

fn model_key(object: &ObjectSettings) -> &str {
    object.model.as_deref().unwrap_or(if object.shape == Some(Shape::Sphere) { SPHERE_KEY } else { BOX_KEY })
}

impl Placeable {
    /// Lays an object on the plane through four points of the surface under it.
    pub fn riding(&self, calm: DMat4, surface: &Surface, world: &World) -> Option<DMat4> {
        /// Masts and bowsprits stretch the bounds, so the points lie well inside them.
        const SPREAD: f64 = 0.3;
        let (min, max) = (self.bounds.0.as_dvec3(), self.bounds.1.as_dvec3());
        let centre = calm.transform_point3((min + max) / 2.0);
        let query = surface.query().from_height(centre.y + self.half_size(calm).y);
        let body = world.body(query.sample(centre.xz())?.body)?;
        let level = match body.settings().kind {
            // With every wave left out, a river's height is its level at that place.
            BodyKind::River => query.shortest_wavelength(f64::MAX).height(centre.xz())?,
            _ => body.levels().own,
        };
        let centre = centre.with_y(level);
        let on_water = |point: DVec3| point.with_y(query.height(point.xz()).unwrap_or(level));
        let [[east, west], [south, north]] = [DVec3::X, DVec3::Z].map(|axis| {
            let arm = calm.transform_vector3(axis * (max - min) * SPREAD);
            [on_water(centre + arm), on_water(centre - arm)]
        });
        let normal = (south - north).cross(east - west).normalize_or(DVec3::Y);
        let tilt = DQuat::from_rotation_arc(DVec3::Y, normal * normal.y.signum());
        let middle = (east + west + south + north) / 4.0;
        Some(DMat4::from_rotation_translation(tilt, middle) * DMat4::from_translation(-centre) * calm)
    }
}
