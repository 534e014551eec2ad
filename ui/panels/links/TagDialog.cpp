#include "ui/panels/links/TagDialog.h"

#include "ui/models/LinkText.h"

#include <set>

namespace waypost::ui {

TagDialog::TagDialog(const QList<api::Link>& links, QWidget* parent)
    : Dialog("tagDialog",
             links.size() == 1 ? tr("Tag %1").arg(LinkText::path(links.first().name()))
                               : tr("Tag %Ln links", nullptr, static_cast<int>(links.size())),
             parent),
      m_tags(new QLineEdit) {
    std::set<QString> present;
    for (const api::Link& link : links) present.insert(link.tags.begin(), link.tags.end());
    m_tags->setPlaceholderText(tr("Comma-separated"));
    body()->addWidget(m_form.addTextField("tags", tr("Tags"), m_tags));
    if (!present.empty())
        body()->addWidget(
            new Label(tr("Tagged so far: %1").arg(LinkText::tags({present.begin(), present.end()})),
                      TextStyle::Caption, 3));

    QPushButton* remove = addButton("removeTags", tr("Take off"));
    remove->setEnabled(!present.empty());
    QPushButton* add = addButton("addTags", tr("Add"), "primary");
    add->setDefault(true);
    connect(remove, &QPushButton::clicked, this, [this] { finish(false); });
    connect(add, &QPushButton::clicked, this, [this] { finish(true); });
    m_tags->setFocus();
}

void TagDialog::finish(bool adds) {
    const api::Tags tags = LinkText::tagsIn(m_tags->text());
    const auto checked = parseTags({tags.begin(), tags.end()});
    if (!checked || tags.empty()) {
        m_form.showError({.detail = checked ? tr("Name a tag.") : checked.error().detail, .field = "tags"});
        return;
    }
    accept();
    emit chosen(tags, adds);
}

} // namespace waypost::ui
