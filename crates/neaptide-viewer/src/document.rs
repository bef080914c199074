//! The scene on show: the last good one, and the edits made to it.

use neaptide_stage::{CameraSettings, Scene, Stage};
use serde_json::{Value, json};

/// A loaded scene and its form.
pub struct Document {
    pub name: String,
    /// What the form holds. It may be refused, since some changes take more than one step.
    pub draft: Value,
    /// The last good scene with its presets and defaults filled in.
    pub resolved: Value,
    /// Why the draft was refused.
    pub refusal: Option<String>,
    stage: Stage,
    camera: CameraSettings,
    /// The camera as it was loaded.
    home: CameraSettings,
    revision: u64,
}

impl Document {
    pub fn new(name: String, stage: Stage) -> Self {
        let camera = stage.scene().camera;
        let (draft, resolved) = (Value::Null, Value::Null);
        let mut document = Self { name, draft, resolved, refusal: None, stage, camera, home: camera, revision: 0 };
        document.revert();
        document
    }

    /// Takes a newly loaded scene. Another version of the same one keeps the view, unless it changes the camera.
    pub fn replace(&mut self, name: String, stage: Stage) {
        let camera = stage.scene().camera;
        if name != self.name || camera != self.home {
            (self.camera, self.home) = (camera, camera);
        }
        self.name = name;
        self.adopt(stage);
    }

    /// Shows the draft if it is a good scene, and otherwise keeps the last one and notes why.
    pub fn apply(&mut self) {
        let scene = serde_json::from_value::<Scene>(self.draft.clone()).map_err(|error| error.to_string());
        match scene.and_then(|scene| self.stage.with_scene(scene).map_err(|error| error.to_string())) {
            Ok(stage) => {
                self.camera = stage.scene().camera;
                self.adopt(stage);
            }
            Err(refusal) => self.refusal = Some(refusal),
        }
    }

    /// Puts the last good scene back in the form.
    pub fn revert(&mut self) {
        (self.draft, self.resolved, self.refusal) = (json!(self.scene()), json!(self.stage.resolved_scene()), None);
    }

    fn adopt(&mut self, stage: Stage) {
        self.stage = stage;
        self.revision += 1;
        self.revert();
    }

    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    /// Changes whenever the stage does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The last good scene, seen from where the camera is now.
    pub fn scene(&self) -> Scene {
        let mut scene = self.stage.scene().clone();
        scene.camera = self.camera;
        scene
    }

    pub fn camera(&self) -> CameraSettings {
        self.camera
    }

    pub fn move_camera(&mut self, camera: CameraSettings) {
        if camera != self.camera {
            self.camera = camera;
            self.draft["camera"] = json!(camera);
        }
    }

    pub fn reset_camera(&mut self) {
        self.move_camera(self.home);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refused_edit_keeps_the_last_good_scene() {
        let mut document = Document::new("open-sea".into(), Stage::open("open-sea", &[]).unwrap());
        let good = document.scene();
        document.draft["sky"]["haze"] = json!(-1.0);
        document.apply();
        assert!(document.refusal.as_ref().unwrap().contains("haze"));
        assert_eq!(document.scene(), good);

        document.draft["sky"]["haze"] = json!(2.0);
        document.apply();
        assert_eq!((document.scene().sky.haze, document.refusal), (2.0, None));
    }

    #[test]
    fn a_reload_keeps_the_view_unless_it_changes_the_camera() {
        let open = |assignment: &str| Stage::open("open-sea", &[assignment.into()]).unwrap();
        let mut document = Document::new("open-sea".into(), open("seed=1"));
        let mut moved = document.camera();
        moved.position[1] += 5.0;
        document.move_camera(moved);
        document.replace("open-sea".into(), open("seed=2"));
        assert_eq!(document.camera(), moved);
        document.replace("open-sea".into(), open("camera.fov_deg=20"));
        assert_eq!(document.camera().fov_deg, 20.0);
    }
}
