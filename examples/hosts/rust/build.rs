use std::process::Command;

fn main() {
    let found = Command::new("pkg-config").args(["--variable=libdir", "giloop"]).output().expect("no pkg-config");
    assert!(found.status.success(), "pkg-config does not know giloop: install it, or set PKG_CONFIG_PATH");
    println!("cargo:rustc-link-search=native={}", String::from_utf8_lossy(&found.stdout).trim());
    println!("cargo:rustc-link-lib=dylib=giloop");
    println!("cargo:rerun-if-env-changed=PKG_CONFIG_PATH");
}
