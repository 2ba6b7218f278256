//! `wayfare completions`.

use crate::shell::Shell;

#[test]
fn bash_completes_commands_and_flags() {
    let script = r#"source <(wayfare completions bash)
        COMP_WORDS=(wayfare "$@") COMP_CWORD=$#
        _wayfare wayfare "${COMP_WORDS[$#]}" "${COMP_WORDS[$# - 1]}"
        echo "${COMPREPLY[@]}""#;
    let shell = Shell::with(&[("complete", script)]);
    assert_eq!(shell.out("bash complete fie").trim(), "field");
    assert_eq!(shell.out("bash complete route --max-m").trim(), "--max-memory");
}

#[test]
fn every_shell_has_a_script() {
    let shell = Shell::with(&[]);
    for name in ["zsh", "fish", "powershell", "elvish"] {
        assert!(shell.out(&format!("wayfare completions {name}")).contains("max-memory"));
    }
    shell.fails("wayfare completions csh", 2, "bash");
}
