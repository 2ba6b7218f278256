//! The docstring of a Python file, read without running it.

/// The text of the string that opens `source`, after any comments.
pub(crate) fn docstring(source: &str) -> Option<String> {
    let mut rest = source.trim_start();
    while rest.starts_with('#') {
        rest = rest.split_once(['\n', '\r'])?.1.trim_start();
    }
    let is_raw = rest.starts_with(['r', 'R']);
    let rest = rest.strip_prefix(['r', 'R', 'u', 'U']).unwrap_or(rest);
    let quote = ["\"\"\"", "'''", "\"", "'"].into_iter().find(|it| rest.starts_with(it))?;

    let (mut text, mut characters) = (String::new(), rest[quote.len()..].chars());
    while !characters.as_str().starts_with(quote) {
        match characters.next()? {
            '\\' => match (characters.next()?, is_raw) {
                (plain @ ('\\' | '"' | '\''), false) => text.push(plain),
                ('\n' | '\r', false) => characters = characters.as_str().trim_start().chars(),
                ('n', false) => text.push('\n'),
                (other, _) => text.extend(['\\', other]),
            },
            other => text.push(other),
        }
    }
    Some(text)
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_string_that_opens_the_file_counts() {
        for (source, expected) in [
            ("#!python\r\n\r\n'''It's \"so\".'''\r\nx = ''", Some("It's \"so\".")),
            ("\"\"\"\\\n  A \\\"\\\\\\\" turns\"\"\"", Some("A \"\\\" turns")),
            (r"r'/ and \ turn'", Some(r"/ and \ turn")),
            ("reach = 'far'", None),
            ("def step():\n    'Steps.'", None),
            ("'open", None),
        ] {
            assert_eq!(super::docstring(source).as_deref(), expected, "{source}");
        }
    }
}
