use super::*;

#[test]
fn a_list_names_its_formats_and_no_others() {
    let formats: Formats = "csv, PNG".parse().unwrap();
    assert!(formats.has(Format::Csv) && formats.has(Format::Png));
    assert!(!formats.has(Format::Html));
    assert_eq!("csv,xlsx,png,svg,md,bbcode,txt,html,docx".parse(), Ok(Formats::default()));
    assert!("csv,pdf".parse::<Formats>().unwrap_err().contains("\"pdf\""));
}
