//! Any text is a formula or a short, clean message.

#![no_main]

use libfuzzer_sys::fuzz_target;
use wayfare::Formula;

fuzz_target!(|text: &str| {
    let read = Formula::parse(text, &["mud"]);
    let enclosed = Formula::parse(&format!("({text})"), &["mud"]);
    match (read, enclosed) {
        (Ok(formula), Ok(enclosed)) => {
            assert_eq!(formula, enclosed);
            assert_eq!(Some(formula), text.parse().ok());
        }
        // The parentheses may pass a limit, but can be at fault in no other way.
        (Ok(_), Err(error)) => assert!(error.to_string().contains(" than "), "{error}"),
        (Err(error), _) => {
            let message = error.to_string();
            assert!(message.chars().count() < 1000 && message.lines().count() <= 3, "{message}");
            assert!(!message.contains(|it: char| it.is_control() && it != '\n'), "{message:?}");
        }
    }
});
