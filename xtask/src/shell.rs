//! Where things are, and how other programs are run.

use std::{
    env,
    ffi::{OsStr, OsString},
    iter,
    path::{self, Path, PathBuf},
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};

/// The surroundings that programs run in.
#[derive(Clone)]
pub struct Shell {
    /// The repository's root, which is the working directory.
    pub root: PathBuf,
    /// Cargo's target folder, as an absolute path.
    pub target: PathBuf,
    path: OsString,
}

impl Shell {
    /// The user's own `PATH` and target folder.
    pub fn from_env() -> Result<Self> {
        // Read at run time, because checkouts that share a target folder can share this binary too.
        let manifest = env::var_os("CARGO_MANIFEST_DIR").context("run this program as `cargo xtask`")?;
        let root = Path::new(&manifest).parent().context("xtask is not inside a repository")?.to_owned();
        let target = match env::var_os("CARGO_TARGET_DIR") {
            Some(folder) => path::absolute(folder)?,
            None => root.join("target"),
        };
        Ok(Self { root, target, path: env::var_os("PATH").unwrap_or_default() })
    }

    /// A shell that looks for programs in `folders` first.
    pub fn preferring(&self, folders: impl IntoIterator<Item = PathBuf>) -> Result<Self> {
        let path = env::join_paths(folders.into_iter().chain(env::split_paths(&self.path)))?;
        Ok(Self { path, ..self.clone() })
    }

    /// The folder of the npm package.
    pub fn js(&self) -> PathBuf {
        self.root.join("js")
    }

    /// Resolves a name or a path to a program, with Windows' extensions (`npm` is `npm.cmd` there).
    pub fn find(&self, program: impl AsRef<OsStr>) -> Option<PathBuf> {
        which::which_in(program, Some(&self.path), &self.root).ok()
    }

    /// A command from a line of words. Paths may hold spaces, so add them with [`Command::arg`].
    pub fn command(&self, line: &str) -> Command {
        let mut words = line.split_whitespace();
        let program = words.next().unwrap_or_default();
        let mut command = self.program(&self.find(program).unwrap_or_else(|| program.into()));
        command.args(words);
        command
    }

    /// A command that runs the program at `path`.
    pub fn program(&self, path: &Path) -> Command {
        let mut command = Command::new(path);
        command.current_dir(&self.root).env("PATH", &self.path).env("CARGO_TARGET_DIR", &self.target);
        // It names the cargo that started us, which need not be the one on this shell's path.
        command.env_remove("CARGO");
        command
    }

    /// What a command prints, or `None` if it is missing or fails.
    pub fn read(&self, line: &str) -> Option<String> {
        let output = self.command(line).output().ok()?;
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }
}

/// Running a command in view of the user.
pub trait Run {
    /// Prints the command, runs it to its end, and fails if it does.
    fn run(&mut self) -> Result<()>;

    /// Like [`Run::run`], but returns the command's standard output.
    fn capture(&mut self) -> Result<String>;
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        let line = announce(self);
        let status = self.status().with_context(|| format!("could not start `{line}`"))?;
        ensure!(status.success(), "`{line}` failed ({status})");
        Ok(())
    }

    fn capture(&mut self) -> Result<String> {
        let line = announce(self);
        let output = self.stderr(Stdio::inherit()).output().with_context(|| format!("could not start `{line}`"))?;
        ensure!(output.status.success(), "`{line}` failed ({})", output.status);
        Ok(String::from_utf8(output.stdout)?)
    }
}

/// Prints a command as a line of words, and returns the line.
fn announce(command: &Command) -> String {
    let program = Path::new(command.get_program()).file_stem().unwrap_or_default();
    let words: Vec<_> = iter::once(program).chain(command.get_args()).map(OsStr::to_string_lossy).collect();
    let line = words.join(" ");
    eprintln!("$ {line}");
    line
}

/// Whether an environment variable is set and not empty.
pub fn is_set(variable: &str) -> bool {
    env::var_os(variable).is_some_and(|value| !value.is_empty())
}

/// Whether `output` exists and was written after `input`.
pub fn is_newer(output: &Path, input: &Path) -> bool {
    let modified = |file: &Path| file.metadata().and_then(|metadata| metadata.modified());
    matches!((modified(output), modified(input)), (Ok(output), Ok(input)) if output > input)
}
