//! A scene with its files loaded and its water checked.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use glam::{DMat4, DQuat, DVec3, Vec3, Vec3Swizzles, Vec4};
use neaptide::sim::{Surface, check::Within};
use neaptide::{Panorama, SkyModel, World};

use crate::model::Material;
use crate::{Error, Files, Model, ObjectSettings, SCENE_NAMES, Scene, Shape, builtin, decode_text, panorama};

/// A scene that is ready to draw or to query.
#[derive(Clone)]
pub struct Stage {
    scene: Scene,
    files: Files,
    world: World,
    panorama: Option<Panorama>,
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
        let mut scene = match (builtin::scene_text(name), extension.as_deref()) {
            (Some(text), _) => Scene::parse(name, text)?,
            (None, Some("toml" | "json")) => {
                let scene = Scene::parse(name, &decode_text(&files.require(name)?))?;
                if let Files::Folder(folder) = &mut files {
                    folder.push(Path::new(name).with_file_name(""));
                }
                scene
            }
            (None, Some("gltf" | "glb")) => {
                let model = Placeable::new(files.read_model(name)?);
                builtin::sea_around(name, models.entry(name.into()).or_insert(model).bounds)
            }
            (None, Some("hdr")) => {
                let mut scene = Scene::parse(name, builtin::scene_text("open-sea").unwrap_or_default())?;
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
        Self { scene: Scene::default(), files, world: World::default(), panorama: None, models }.with_scene(scene)
    }

    /// Loads a scene whose paths lead into `files`.
    pub fn new(scene: Scene, files: Files) -> Result<Self, Error> {
        let models = BTreeMap::new();
        Self { scene: Scene::default(), files, world: World::default(), panorama: None, models }.with_scene(scene)
    }

    /// Another scene over the same files. What the two have in common is not loaded again.
    pub fn with_scene(&self, scene: Scene) -> Result<Self, Error> {
        scene.check()?;
        let mut settings = scene.world_settings();
        let world = if settings == self.scene.world_settings() {
            self.world.clone()
        } else {
            let read = |name: &str| self.files.read_buoy_text(name);
            for (index, body) in settings.water.iter_mut().enumerate() {
                body.waves.load_buoy_file(&read).within(format_args!("water.{index}.waves"))?;
                for (place, change) in body.weather.iter_mut().enumerate() {
                    change.waves.load_buoy_file(&read).within(format_args!("water.{index}.weather.{place}.waves"))?;
                }
            }
            World::from_settings(&settings)?
        };
        let mut models = BTreeMap::new();
        for object in &scene.object {
            for key in [model_key(object)].into_iter().chain(object.mask_model.as_deref()) {
                let model = match self.models.get(key).or(models.get(key)) {
                    Some(model) => Arc::clone(model),
                    None => Placeable::new(self.load(key)?),
                };
                models.insert(key.to_owned(), model);
            }
        }
        let same_picture = scene.sky.model == self.scene.sky.model && scene.sky.file == self.scene.sky.file;
        let panorama = if same_picture { self.panorama.clone() } else { panorama::load(&self.files, &scene.sky)? };
        Ok(Self { scene, files: self.files.clone(), world, panorama, models })
    }

    fn load(&self, key: &str) -> Result<Model, Error> {
        let material = Material { base_color: Vec4::ONE, metallic: 0.0, roughness: 0.8, ..Material::default() };
        match key {
            SPHERE_KEY => Ok(Model::ellipsoid(Vec3::ONE, material)),
            BOX_KEY => Ok(Model::cuboid(Vec3::ONE, material)),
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
        Scene { water: self.world.settings().water, ..self.scene.clone() }
    }

    /// The water.
    pub fn world(&self) -> &World {
        &self.world
    }

    pub(crate) fn objects(&self) -> impl Iterator<Item = (&ObjectSettings, &Arc<Placeable>)> {
        self.scene.object.iter().map(|object| (object, &self.models[model_key(object)]))
    }
}

/// No file can have these names, which hold a NUL.
const SPHERE_KEY: &str = "\0sphere";
const BOX_KEY: &str = "\0box";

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
        let level = world.body(surface.sample(centre.xz())?.body)?.settings().level;
        let centre = centre.with_y(level);
        let on_water = |point: DVec3| point.with_y(surface.height(point.xz()).unwrap_or(level));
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
