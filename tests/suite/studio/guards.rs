//! Who may use the studio, and how much they may ask.

use serde_json::json;
use tungstenite::Message;

use super::server::{Server, hear, send};
use super::{Asked, FIGHT, Studio, answer, string};
use crate::support::{Scratch, assert_mentions};

#[test]
fn it_listens_on_loopback_with_a_new_token_each_time() {
    let [one, other] = [Server::start(), Server::start()];
    assert!(one.host.starts_with("127.0.0.1:"), "{}", one.host);
    assert!(one.token.len() == 32 && one.token != other.token);
    let page = one.get("");
    assert_eq!(page.status, 200);
    assert_mentions(&page.head, &["default-src 'none'", "frame-ancestors 'none'", "nosniff"]);
}

#[test]
fn nothing_is_served_without_the_token() {
    let studio = Server::start();
    let (token, host) = (&studio.token, [("Host", &*studio.host)]);
    for start in [
        "",
        "/",
        &format!("/{}", &token[1..]),
        &format!("/{token}0"),
        &format!("/x{}", &token[1..]),
    ] {
        for path in ["", "main.js", "api"] {
            let response = studio.http(&format!("GET {start}/{path}"), &host);
            assert_eq!(response.status, 403, "{start}/{path}");
            assert!(!response.text().contains(token));
        }
    }
}

#[test]
fn another_site_is_refused_even_with_the_token() {
    let studio = Server::start();
    let (host, port) = (&*studio.host, studio.host.split(':').nth(1).unwrap());
    let upgrade = [
        ("Upgrade", "websocket"),
        ("Sec-WebSocket-Version", "13"),
        ("Sec-WebSocket-Key", "AAAAAAAAAAAAAAAAAAAAAA=="),
    ];
    let status = |headers: &[(&str, &str)]| {
        studio.http(&format!("GET /{}/api", studio.token), &[headers, &upgrade].concat()).status
    };
    let (rebound, home) = (format!("other.test:{port}"), format!("http://{host}"));
    for origin in ["http://other.test", "null", "http://127.0.0.1", &format!("{home}.other.test")] {
        assert_eq!(status(&[("Host", host), ("Origin", origin)]), 403, "{origin}");
    }
    assert_eq!(status(&[("Host", host)]), 403);
    assert_eq!(status(&[("Origin", &home)]), 403);
    assert_eq!(status(&[("Host", &rebound), ("Origin", &format!("http://{rebound}"))]), 403);
    assert_eq!(studio.http(&format!("GET /{}/", studio.token), &[("Host", &rebound)]).status, 403);
    assert_eq!(status(&[("Host", host), ("Origin", &home)]), 101);
}

#[test]
fn only_the_files_of_the_page_are_served() {
    let studio = Server::start();
    for path in ["fight.toml", "../fight.toml", "../mod.rs", "%2e%2e/mod.rs"] {
        assert_eq!(studio.get(path).status, 404, "{path}");
    }
}

#[test]
fn a_request_past_the_limit_or_of_no_known_form_is_refused() {
    let studio = Server::start();
    let large =
        json!({ "id": 1, "request": { "task": { "gallery": {} }, "name": " ".repeat(32 << 20) } });
    for letter in [
        "",
        "{}",
        r#"{"id":1,"request":{"task":{"dance":{}}}}"#,
        &"[".repeat(100_000),
        &large.to_string(),
    ] {
        let mut socket = studio.socket();
        let reply = socket.send(Message::text(letter)).and_then(|()| socket.read());
        assert!(!reply.is_ok_and(|reply| reply.is_text()));
    }
    assert_eq!(studio.get("").status, 200);
}

#[test]
fn too_many_cells_are_refused() {
    let sweep =
        "[sweep]\nparty.hero.hp = '1..50'\nfoes.thug.hp = '1..50'\nfoes.thug.count = '1..5'";
    let problem = Studio::start().problem(answer(), "fight.toml", &format!("{FIGHT}{sweep}"));
    assert_mentions(&string(&problem["cause"]), &["12500 cells", "10000"]);
}

#[test]
fn a_run_that_nobody_waits_for_gives_up_its_place() {
    let studio = Server::start();
    let endless = FIGHT.replace("200000", "100000000000");
    // More than can be worked on at once, so each must end for a later one to begin.
    for _ in 0..20 {
        let mut events = studio.begin(answer(), "fight.toml", &endless);
        assert!(events.any(|reply| reply["event"] == "screen"));
    }
    assert!(studio.answer(FIGHT)["resolved"].is_string());
}

#[test]
fn a_save_waits_for_no_run() {
    let studio = Server::start();
    let (mut socket, texts) =
        (studio.socket(), json!({ "new.toml": FIGHT.replace("200000", "100000000000") }));
    let letter = |id: usize, task| json!({ "id": id, "request": { "task": task, "name": "new.toml", "texts": texts } });
    (1..=20).for_each(|id| send(&mut socket, letter(id, answer())));
    send(&mut socket, letter(0, json!({ "save": {} })));
    while hear(&mut socket)["id"] != 0 {}
    assert_eq!(studio.scratch.read("in/new.toml"), texts["new.toml"]);
}

#[test]
fn a_missing_folder_or_a_port_in_use_is_named() {
    assert_mentions(&Scratch::new().refuse(&["studio", "nowhere", "--no-open"]), &["`nowhere`"]);
    let studio = Server::start();
    let port = studio.host.split(':').nth(1).unwrap();
    let second = studio.scratch.oddsmith(&["studio", "--port", port, "--no-open"]);
    assert_ne!(second.status, 0);
    assert_mentions(&second.err, &["--port"]);
}
