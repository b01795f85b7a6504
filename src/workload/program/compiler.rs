//! `collsim cc` and `collsim c++`: the system's compiler, with collsim's headers and runtime.
//!
//! A program is linked as a shared object, so that collsim can load it, with an entry point, so
//! that it also runs on its own.

use std::env;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::call_table;
use crate::input::InputError;
use crate::mpi_api::c;

const RUNTIME: [(&str, &str); 4] = [
    ("start.c", include_str!("runtime/start.c")),
    ("state.c", include_str!("runtime/state.c")),
    ("getopt.c", include_str!("runtime/getopt.c")),
    ("long_double.c", include_str!("runtime/long_double.c")),
];
/// The linker takes an object under a library's name whole, wherever it stands on the command line.
const RUNTIME_FLAGS: &str = "-r -nostdlib -O2 -fPIC -D_GNU_SOURCE -fvisibility=hidden \
    -fno-exceptions -fno-unwind-tables -fno-asynchronous-unwind-tables -Iinclude -o lib/libcollsim.a \
    calls.s -x c";
/// With every other symbol local, two loaded programs share nothing.
const EXPORTS: &str = "{ global: collsim_enter; collsim_reduce_long_double; local: *; };\n";

/// Probing each page of a large frame keeps it from stepping over the stack's guard page.
const COMPILE_FLAGS: [&str; 3] = ["-fPIC", "-fno-semantic-interposition", "-fstack-clash-protection"];
/// CMake passes on only what goes to the linker, so `-shared` is said both ways.
const LINK_FLAGS: [&str; 2] =
    ["-shared", "-Wl,-shared,--no-undefined,-u,main,-z,now,-z,relro,-e,collsim_start"];
/// Scripts by the names that build systems look for, and the command of collsim that each runs.
const WRAPPERS: [(&str, &str); 4] =
    [("bin/mpicc", "cc"), ("bin/mpicxx", "c++"), ("bin/mpiexec", "run"), ("bin/mpirun", "run")];
const STOPS_BEFORE_LINKING: [&str; 7] = ["-c", "-S", "-E", "-M", "-MM", "-r", "-fsyntax-only"];
/// There is only one kind of executable here, and no use for a real MPI.
const IGNORED: [&str; 6] = ["-pie", "-no-pie", "-static", "-static-pie", "-lmpi", "-lmpich"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    C,
    Cxx,
}

impl Language {
    /// `CC` and `CXX` would not do as the variables: under make they name collsim itself.
    fn compiler(self) -> OsString {
        let (variable, default) = match self {
            Self::C => ("COLLSIM_CC", "cc"),
            Self::Cxx => ("COLLSIM_CXX", "c++"),
        };
        env::var_os(variable).unwrap_or_else(|| default.into())
    }
}

/// The system's compiler, and the folder that holds collsim's headers and runtime.
pub struct Toolchain {
    language: Language,
    compiler: OsString,
    pub home: PathBuf,
}

impl Toolchain {
    pub fn new(language: Language) -> Result<Self, InputError> {
        let compiler = language.compiler();
        Ok(Self { language, home: support_folder(&compiler)?, compiler })
    }

    /// The command that compiles or links `arguments`. With none, it is the command that does both.
    pub fn command(&self, arguments: &[OsString]) -> Result<Command, InputError> {
        let among = |argument: &OsString, flags: &[&str]| flags.iter().any(|flag| argument == flag);
        let given = |flags: &[&str]| arguments.iter().any(|argument| among(argument, flags));
        let is_input = |word: &OsString| word == "-" || !word.as_bytes().starts_with(b"-");
        let has_input = arguments.is_empty() || arguments.iter().any(is_input);
        let links = has_input && !given(&STOPS_BEFORE_LINKING);
        if links && given(&["-shared"]) {
            return Err(InputError::new(
                "ranks would share the globals of a shared library",
                "build it as a static library (--disable-shared, or -DBUILD_SHARED_LIBS=OFF)",
            ));
        }

        let mut command = Command::new(&self.compiler);
        command.arg(joined("-I", &self.home.join("include")));
        command.args(arguments.iter().filter(|word| !among(word, &IGNORED))).args(COMPILE_FLAGS);
        if links {
            command.args(LINK_FLAGS).arg(joined("-Wl,--version-script=", &self.home.join("exports.map")));
            command.arg(joined("-L", &self.home.join("lib"))).arg("-lcollsim");
            if self.language == Language::Cxx {
                // Its state, such as std::cout's, then lies among the program's globals.
                command.arg("-static-libstdc++");
            }
        }
        Ok(command)
    }

    /// Becomes `command`, unless that cannot start.
    pub fn execute(&self, mut command: Command) -> InputError {
        cannot_start(&self.compiler, &command.exec())
    }
}

/// `word` as a shell would have to be given it.
pub fn shell_word(word: &OsStr) -> String {
    let word = word.to_string_lossy();
    let is_plain = !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "+,-./:=@_".contains(c));
    if is_plain { word.into_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}

fn joined(flag: &str, path: &Path) -> OsString {
    OsString::from_iter([flag.as_ref(), path.as_os_str()])
}

fn cannot_start(compiler: &OsStr, error: &std::io::Error) -> InputError {
    InputError::new(
        format!("cannot run `{}`: {error}", compiler.display()),
        "install a compiler, or name one in COLLSIM_CC or COLLSIM_CXX",
    )
}

/// The folder of headers and runtime, made on first use. It has to last, because dependency files
/// name the headers, so it lives in the user's cache under a hash of what it holds.
fn support_folder(compiler: &OsStr) -> Result<PathBuf, InputError> {
    let collsim = env::current_exe().unwrap_or_default();
    let header = c::mpi_header();
    let assembly = call_table::assembly(collsim.as_os_str().as_bytes());
    let mut files = vec![
        ("include/mpi.h", header.as_str()),
        ("include/collsim.h", c::COLLSIM_HEADER),
        ("calls.s", &assembly),
        ("exports.map", EXPORTS),
    ];
    let quoted = shell_word(collsim.as_os_str());
    let wrappers =
        WRAPPERS.map(|(name, command)| (name, format!("#!/bin/sh\nexec {quoted} {command} \"$@\"\n")));
    files.extend(wrappers.iter().map(|(name, script)| (*name, script.as_str())).chain(RUNTIME));
    let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one((&files, RUNTIME_FLAGS));
    let cache = cache_folder()?;
    let folder = cache.join(format!("{hash:016x}"));
    if folder.exists() {
        return Ok(folder);
    }

    let unwritable = |error| {
        InputError::new(
            format!("cannot write collsim's headers: {error}"),
            "set XDG_CACHE_HOME to a folder that you can write to",
        )
        .in_file(&cache)
    };
    let draft = write_draft(&cache, &files).map_err(unwritable)?;
    build_runtime(compiler, draft.path())?;
    match fs::rename(draft.path(), &folder) {
        // Under `make -j`, another collsim may have got there first.
        Err(error) if !folder.exists() => Err(unwritable(error)),
        _ => Ok(folder),
    }
}

fn cache_folder() -> Result<PathBuf, InputError> {
    let named = env::var_os("XDG_CACHE_HOME").map(PathBuf::from);
    let cache = named
        .filter(|path| path.is_absolute())
        .or_else(|| Some(env::home_dir()?.join(".cache")))
        .ok_or_else(|| InputError::new("there is no home folder", "set XDG_CACHE_HOME"))?;
    Ok(cache.join("collsim"))
}

fn write_draft(cache: &Path, files: &[(&str, &str)]) -> std::io::Result<tempfile::TempDir> {
    fs::create_dir_all(cache)?;
    let draft = tempfile::tempdir_in(cache)?;
    for folder in ["bin", "include", "lib"] {
        fs::create_dir(draft.path().join(folder))?;
    }
    for (name, text) in files {
        fs::write(draft.path().join(name), text)?;
    }
    for (name, _) in WRAPPERS {
        fs::set_permissions(draft.path().join(name), fs::Permissions::from_mode(0o755))?;
    }
    Ok(draft)
}

fn build_runtime(compiler: &OsStr, folder: &Path) -> Result<(), InputError> {
    let output = Command::new(compiler)
        .current_dir(folder)
        .args(RUNTIME_FLAGS.split_whitespace())
        .args(RUNTIME.map(|(name, _)| name))
        .output()
        .map_err(|error| cannot_start(compiler, &error))?;
    if output.status.success() {
        return Ok(());
    }
    Err(InputError::new(
        format!(
            "`{}` cannot build collsim's runtime:\n{}",
            compiler.display(),
            String::from_utf8_lossy(&output.stderr).trim_end()
        ),
        "use GCC or Clang on Linux with glibc",
    ))
}
