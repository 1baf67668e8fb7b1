//! Builds this checkout's library and links its archive, or with the feature "system" links the installed one.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

fn output(command: &mut Command) -> String {
    let done = command.output().unwrap_or_else(|cause| panic!("cannot run {command:?}: {cause}"));
    let [text, complaint] = [done.stdout, done.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    assert!(done.status.success(), "{command:?} failed:\n{text}{complaint}");
    text
}

/// pkg-config writes a space in a path as "\ ".
fn link(flags: &str) {
    for flag in flags.replace("\\ ", "\0").split_whitespace().map(|flag| flag.replace('\0', " ")) {
        if let Some(folder) = flag.strip_prefix("-L") {
            println!("cargo::rustc-link-search=native={folder}");
        } else if let Some(library) = flag.strip_prefix("-l") {
            println!("cargo::rustc-link-lib=dylib={library}");
        }
    }
}

fn build_and_link() {
    let top = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../..");
    let prefix = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    let (build, libraries) = (prefix.join("build"), prefix.join("lib"));
    if !build.join("build.ninja").exists() {
        let settings = ["--libdir=lib", "-Dtests=disabled", "-Dprograms=disabled"];
        output(Command::new("meson").arg("setup").args([&build, &top]).arg("--prefix").arg(&prefix).args(settings));
    }
    output(Command::new("meson").args(["install", "-C"]).arg(&build));
    let entries = top.join("lib").read_dir().expect("the checkout has lib/").flatten().map(|entry| entry.path());
    // Cargo's own output may lie under lib/bindings/.
    for sources in entries.filter(|path| !path.ends_with("bindings")).chain([top.join("include")]) {
        println!("cargo::rerun-if-changed={}", sources.display());
    }
    println!("cargo::rustc-link-search=native={}", libraries.display());
    println!("cargo::rustc-link-lib=static=giloop");
    link(&output(Command::new("pkg-config").arg("--libs").arg(libraries.join("pkgconfig/giloop-static.pc"))));
}

fn main() {
    println!("cargo::rerun-if-env-changed=PKG_CONFIG_PATH");
    if cfg!(feature = "system") {
        link(&output(Command::new("pkg-config").args(["--libs", concat!("giloop >= ", env!("CARGO_PKG_VERSION"))])));
    } else {
        build_and_link();
    }
}
