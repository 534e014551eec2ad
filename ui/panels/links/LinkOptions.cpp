#include "ui/panels/links/LinkOptions.h"

#include "server/domain/Destination.h"
#include "ui/kit/CheckBox.h"
#include "ui/models/LinkText.h"

#include <QAction>

namespace waypost::ui {
namespace {

CheckBox* checkBox(const QString& name, const QString& text, const QString& meaning = {}) {
    auto* box = new CheckBox(text);
    box->setObjectName(name);
    box->setToolTip(plainToolTip(meaning));
    return box;
}

} // namespace

LinkOptions::LinkOptions(Form& form, QLineEdit* destination)
    : m_destination(destination), m_title(new QLineEdit), m_tags(new QLineEdit), m_password(new QLineEdit),
      m_maxClicks(new QLineEdit),
      m_forwardQuery(checkBox("forward_query", tr("Forward the visitor's query"),
                              tr("What follows the ? in a visit is added to the destination."))),
      m_strict(checkBox("strict", tr("Strict"), LinkText::strictMeaning())),
      m_removePassword(checkBox("removePassword", tr("Remove the password"))),
      m_result(new Label({}, TextStyle::Caption, 2)) {
    setObjectName("options");
    m_title->setPlaceholderText(tr("To find the link by"));
    m_tags->setPlaceholderText(tr("Comma-separated"));
    m_maxClicks->setPlaceholderText(tr("No limit"));
    m_result->setObjectName("campaignUrl");
    m_password->setEchoMode(QLineEdit::Password);
    QAction* reveal = m_password->addAction(icon("eye"), QLineEdit::TrailingPosition);
    reveal->setText(tr("Show or hide the password"));
    connect(reveal, &QAction::triggered, this, [this] {
        const bool isShown = m_password->echoMode() == QLineEdit::Normal;
        m_password->setEchoMode(isShown ? QLineEdit::Password : QLineEdit::Normal);
    });

    auto* fields = new QGridLayout;
    fields->setHorizontalSpacing(spacing::near + 2);
    fields->addWidget(form.addTextField("title", tr("Title"), m_title), 0, 0, 1, 2);
    fields->addWidget(form.addTextField("tags", tr("Tags"), m_tags), 0, 2);
    fields->addWidget(form.addTextField("password", tr("Password"), m_password), 0, 3);
    fields->addWidget(form.addTextField("max_clicks", tr("Click limit"), m_maxClicks), 0, 4);
    addCampaign(form, fields);
    auto* switches = row(nullptr, spacing::page);
    for (CheckBox* box : {m_forwardQuery, m_strict, m_removePassword}) switches->addWidget(box);
    switches->addStretch();
    auto* layout = column(this, spacing::near);
    layout->addLayout(fields);

    layout->addWidget(m_result);
    layout->addLayout(switches);

    for (const auto* field : findChildren<QLineEdit*>())
        connect(field, &QLineEdit::textChanged, this, &LinkOptions::changed);
    for (const auto* box : findChildren<QCheckBox*>())
        connect(box, &QCheckBox::toggled, this, &LinkOptions::changed);
    connect(m_removePassword, &QCheckBox::toggled, m_password, &QWidget::setDisabled);
    connect(this, &LinkOptions::changed, this, &LinkOptions::showResult);
    connect(destination, &QLineEdit::textChanged, this, &LinkOptions::showResult);
    clear();
}

void LinkOptions::addCampaign(Form& form, QGridLayout* grid) {
    const auto add = [&](QString Campaign::* part, const QString& name, const QString& caption) {
        auto* field = new QLineEdit;
        field->setPlaceholderText(name);
        const int place = static_cast<int>(m_campaign.size());
        grid->addWidget(form.addTextField(name, caption, field), 1, place);
        grid->setColumnStretch(place, 1);
        m_campaign.emplaceBack(part, field);
    };
    add(&Campaign::source, "utm_source", tr("UTM source"));
    add(&Campaign::medium, "utm_medium", tr("Medium"));
    add(&Campaign::name, "utm_campaign", tr("Campaign"));
    add(&Campaign::term, "utm_term", tr("Term"));
    add(&Campaign::content, "utm_content", tr("Content"));
}

void LinkOptions::load(const api::Link& link) {
    m_title->setText(link.title.value_or(QString()));
    m_tags->setText(LinkText::tags(link.tags));
    for (QLineEdit* field : {m_title, m_tags}) field->setCursorPosition(0);
    m_password->clear();
    m_password->setEchoMode(QLineEdit::Password);
    m_password->setPlaceholderText(link.hasPassword ? tr("Unchanged") : tr("None"));
    m_removePassword->setChecked(false);
    m_removePassword->setVisible(link.hasPassword);
    m_maxClicks->setText(link.maxClicks ? QString::number(*link.maxClicks) : QString());
    m_forwardQuery->setChecked(link.forwardQuery);
    m_strict->setChecked(link.strict);
    for (const auto& part : std::as_const(m_campaign)) part.second->clear();
    showResult();
}

QString LinkOptions::longUrl() const {
    const QString typed = withDefaultScheme(m_destination->text());
    Campaign campaign;
    for (const auto& [part, field] : m_campaign) campaign.*part = field->text();
    return typed.isEmpty() ? typed : campaign.addedTo(typed);
}

void LinkOptions::showResult() {
    const QString url = longUrl();
    m_result->showText(url == withDefaultScheme(m_destination->text()) ? QString()
                                                                       : tr("Leads to %1").arg(url));
}

Result<api::CreateLink> LinkOptions::values() const {
    api::CreateLink link{.longUrl = longUrl(),
                         .strict = m_strict->isChecked(),
                         .tags = LinkText::tagsIn(m_tags->text()),
                         .forwardQuery = m_forwardQuery->isChecked()};
    if (link.longUrl == QString())
        return fail(Error{.detail = tr("Paste the URL that the link should lead to."), .field = "long_url"});
    if (const QString title = m_title->text().trimmed(); !title.isEmpty()) link.title = title;
    if (!m_password->text().isEmpty() && !removesPassword()) link.password = m_password->text();
    if (const QString limit = m_maxClicks->text().trimmed(); !limit.isEmpty()) {
        link.maxClicks = QLocale().toLongLong(limit); // 0 if it is no number
        if (link.maxClicks < 1)
            return fail(Error{.detail = tr("Give a whole number, 1 or more."), .field = "max_clicks"});
    }
    return link;
}

bool LinkOptions::removesPassword() const {
    return m_removePassword->isChecked();
}

int LinkOptions::countOfChosen() const {
    const auto isFilled = [](const QLineEdit* field) { return !field->text().isEmpty(); };
    return static_cast<int>(std::ranges::count_if(findChildren<QLineEdit*>(), isFilled) +
                            std::ranges::count_if(findChildren<QCheckBox*>(), &QCheckBox::isChecked));
}

} // namespace waypost::ui
