//! A command as a report shows it.

/// The words of a command as they would be typed, less all that decides only how and where it is run.
pub fn command_of(arguments: &[String]) -> String {
    let (mut words, mut arguments) = (vec!["fuego".into()], arguments.iter());
    let is_plain = |word: &str| word.chars().all(|each| each.is_ascii_alphanumeric() || "=,./-_:".contains(each));
    while let Some(argument) = arguments.next() {
        match argument.split('=').next().unwrap_or_default() {
            "--resume" | "--json" => {}
            "--out" | "--threads" | "--shard" | "--pack" => {
                if !argument.contains('=') {
                    arguments.next();
                }
            }
            _ if is_plain(argument) && !argument.is_empty() => words.push(argument.into()),
            _ => words.push(shlex::try_quote(argument).unwrap_or(argument.into())),
        }
    }
    words.join(" ")
}

/// The command that this process was given.
pub fn typed_command() -> String {
    command_of(&Vec::from_iter(std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned())))
}
