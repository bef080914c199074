//! A folder to run the command in, and small files to give it.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use tempfile::TempDir;

pub const ROUGH_SEA: &str = "version = 1\n[[water]]\nwaves = { significant_height = 4, peak_period = 8 }\n";

/// A made-up spectrum file: 2 m at 10 s, a missing record, then 4 m at 8 s.
pub const BUOY: &str = "\
#YY  MM DD hh mm .0750 .1000 .1250 .1500
2020 01 02 03 00 0.00 6.00 4.00 0.00
2020 01 02 04 00 999.00 999.00 999.00 999.00
2020 01 02 05 00 0.00 10.00 30.00 0.00
";

pub struct Folder(TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        for (name, text) in files {
            folder.write(name, text);
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    /// Writes a `.gltf` file and its buffer: one triangle from (10, 0, 0) to (12, 4, 6), once its node has placed it.
    pub fn write_triangle(&self, name: &str) {
        let gltf = serde_json::json!({
            "asset": { "version": "2.0" },
            "scene": 0,
            "scenes": [{ "nodes": [0] }],
            "nodes": [{ "mesh": 0, "translation": [10, 0, 0], "scale": [2, 2, 2] }],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
            "accessors": [{
                "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
                "min": [0, 0, 0], "max": [1, 2, 3],
            }],
            "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
            "buffers": [{ "uri": "corners.bin", "byteLength": 36 }],
        });
        self.write(name, gltf.to_string());
        let corners = [0f32, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 2.0, 3.0].map(f32::to_le_bytes);
        fs::write(self.path(name).with_file_name("corners.bin"), corners.as_flattened()).unwrap();
    }

    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The command, with its arguments separated by spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_neaptide"));
        command.current_dir(self.0.path()).args(arguments.split_whitespace());
        command
    }

    /// The standard output of a run that must succeed.
    #[track_caller]
    pub fn run(&self, arguments: &str) -> String {
        succeed(&mut self.command(arguments))
    }

    #[track_caller]
    pub fn assert_refused(&self, arguments: &str, causes: &[&str]) {
        self.assert_command_refused(&mut self.command(arguments), causes);
    }

    /// A refusal names its causes, is no panic, and leaves no result behind.
    #[track_caller]
    pub fn assert_command_refused(&self, command: &mut Command, causes: &[&str]) {
        let before = self.names();
        let Output { status, stdout, stderr } = command.output().unwrap();
        let message = String::from_utf8_lossy(&stderr);
        println!("{message}");
        assert!(matches!(status.code(), Some(1 | 2)) && !message.contains("panicked"), "{command:?}: {status}");
        for cause in causes {
            assert!(message.contains(cause), "{command:?} does not mention {cause:?}");
        }
        assert!(stdout.is_empty(), "{command:?} printed a result");
        assert_eq!(self.names(), before, "{command:?} left a file");
    }
}

#[track_caller]
pub fn succeed(command: &mut Command) -> String {
    let Output { status, stdout, stderr } = command.output().unwrap();
    assert!(status.success(), "{command:?}: {}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

/// A real file that is not ours to ship.
pub fn real_file(name: &str) -> PathBuf {
    let folder = std::env::var_os("NEAPTIDE_TEST_DATA").expect("NEAPTIDE_TEST_DATA names a folder");
    std::path::absolute(folder).unwrap().join(name)
}
