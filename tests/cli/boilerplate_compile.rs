//! `dslc boilerplate FILE`.

use std::process::Command;

use crate::sandbox::Sandbox;

#[test]
#[ignore = "needs Node"]
fn every_module_form_loads_and_steps() {
    let sandbox = Sandbox::new().with("world.bp", "+S..");
    for (module, file, load) in [
        ("node", "world.cjs", "require('./world.cjs')"),
        ("esm", "world.mjs", "import('./world.mjs')"),
        ("fn", "world.js", "eval(fs.readFileSync('world.js', 'utf8'))"),
        ("bare", "world.js", "new Function(fs.readFileSync('world.js', 'utf8'))()"),
    ] {
        sandbox.run(&format!("boilerplate world.bp --module {module} -o {file}")).success();
        let script = format!(
            "Promise.resolve({load}).then(({{ states, step, getPressure }}) => {{
                step();
                console.log(JSON.stringify([states[0], getPressure(1, 0)]));
            }})"
        );
        let node = Command::new("node")
            .current_dir(sandbox.path(""))
            .args(["-e", &script])
            .output()
            .unwrap();
        assert_eq!(String::from_utf8_lossy(&node.stdout), "[1,1]\n", "{module}: {node:?}");
    }
}

#[test]
fn a_faulty_world_gives_no_code() {
    let run = Sandbox::new().pipe("boilerplate -", r#"{"0,0":"shutle"}"#);
    assert_eq!(run.stdout, "");
    assert!(run.failure(1).contains("did you mean `shuttle`?"));
}

#[test]
fn one_world_gives_the_same_code_however_it_is_saved() {
    let utf16: Vec<_> = "\u{feff}+S.\r\n#x\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let compile = |bytes: &[u8]| Sandbox::new().pipe("boilerplate -", bytes).success();
    assert_eq!(compile(&utf16), compile(b"+S.\n#x"));
}
