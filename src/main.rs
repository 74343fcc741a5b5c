fn main() -> std::process::ExitCode {
    oddsmith::command_line()
}
