//! What a form calls the keys that are about an experiment as a whole.

use crate::text::Label;

const HEAD: &[(&str, &str, &str)] = &[
    ("title", "Title", "Заголовок"),
    ("description", "Description", "Описание"),
    ("language", "Language of reports", "Язык отчётов"),
    ("claim", "Claims", "Утверждения"),
    ("says", "In words", "Словами"),
    ("expect", "What must hold", "Что должно выполняться"),
    ("where", "Only where", "Только где"),
    ("by", "By", "По"),
    ("chart", "Charts", "Графики"),
    ("table", "Tables", "Таблицы"),
    ("labels", "Labels", "Подписи"),
    ("bands", "Difficulty bands", "Уровни сложности"),
    ("stat_blocks", "Stat blocks", "Таблица характеристик"),
    ("appendix", "Page for a book", "Страница для книги"),
    ("rating", "Ratings", "Оценки"),
    ("monsters", "Monsters", "Монстры"),
    ("most", "Most in a fight", "Наибольшее число в бою"),
    ("name", "File name", "Имя файла"),
    ("type", "Type", "Вид"),
    ("x", "Along", "По горизонтали"),
    ("series", "Series", "Ряды"),
    ("facet", "Panels", "Панели"),
    ("rows", "Rows", "Строки"),
    ("columns", "Columns", "Столбцы"),
    ("metric", "Metric", "Показатель"),
    ("metrics", "Metrics", "Показатели"),
    ("distribution", "Distribution", "Распределение"),
    ("timeline", "Timeline", "По ходам"),
    ("at_least", "At least", "Не меньше"),
    ("outcomes", "Outcomes", "Исходы"),
    ("digits", "Decimals", "Знаков после запятой"),
    ("baseline", "Differences from", "Разница с"),
    ("average", "Average over", "Усреднить по"),
    ("sort", "Sort", "Порядок"),
    ("top", "Only the first", "Только первые"),
];

pub fn of_head(key: &str) -> Option<Label> {
    Label::find(HEAD, key)
}
