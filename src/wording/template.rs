//! Takes a text with `{name}` and `{name|one|many}` in it apart.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TemplatePart<'t> {
    Words(&'t str),
    Argument(&'t str),
    /// The name of a number, and the forms that may follow it, with `|` between them.
    Plural(&'t str, &'t str),
}

/// A brace that stands for itself is doubled.
pub fn parts(mut rest: &str) -> impl Iterator<Item = TemplatePart<'_>> {
    std::iter::from_fn(move || {
        let (part, after) = match rest.find(['{', '}']) {
            None if rest.is_empty() => return None,
            Some(0) if rest.starts_with("{{") || rest.starts_with("}}") => {
                (TemplatePart::Words(&rest[..1]), &rest[2..])
            }
            Some(0) => {
                let (inside, after) = rest[1..].split_once('}').expect("braces are paired");
                let plural =
                    inside.split_once('|').map(|(name, forms)| TemplatePart::Plural(name, forms));
                (plural.unwrap_or(TemplatePart::Argument(inside)), after)
            }
            end => {
                let (words, after) = rest.split_at(end.unwrap_or(rest.len()));
                (TemplatePart::Words(words), after)
            }
        };
        rest = after;
        Some(part)
    })
}
