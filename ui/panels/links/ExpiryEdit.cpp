#include "ui/panels/links/ExpiryEdit.h"

#include "ui/kit/DropDown.h"
#include "ui/kit/Look.h"
#include "ui/kit/MomentEdit.h"

namespace waypost::ui {

ExpiryEdit::ExpiryEdit() : m_choice(new ChoiceBox), m_moment(new MomentEdit) {
    constexpr int hour = 3600;
    m_choice->setObjectName("expiryChoice");
    m_choice->setAccessibleName(tr("Expires"));
    m_choice->addItem(tr("Never"));
    m_choice->addItem(tr("In an hour"), hour);
    m_choice->addItem(tr("In a day"), 24 * hour);
    m_choice->addItem(tr("In a week"), 7 * 24 * hour);
    m_choice->addItem(tr("In 30 days"), 30 * 24 * hour);
    m_choice->addItem(tr("On a date"));

    m_moment->setObjectName("expiryMoment");
    m_moment->setAccessibleName(tr("Date and time of expiry"));

    m_moment->setDisplayFormat(tr("yyyy-MM-dd HH:mm"));
    m_moment->setDateTime(QDate::currentDate().addDays(7).startOfDay());
    m_moment->hide();

    auto* layout = row(this, spacing::near);
    layout->addWidget(m_choice);
    layout->addWidget(m_moment);
    setFocusProxy(m_choice);
    connect(m_choice, &QComboBox::currentIndexChanged, this, [this] {
        m_moment->setVisible(wantsMoment());
        emit changed();
    });
    connect(m_moment, &QDateTimeEdit::dateTimeChanged, this, &ExpiryEdit::changed);
}

bool ExpiryEdit::wantsMoment() const {
    return m_choice->currentIndex() == m_choice->count() - 1;
}

void ExpiryEdit::setExpiry(std::optional<Time> expiry) {
    if (expiry) m_moment->setDateTime(toDateTime(*expiry).toLocalTime());
    m_choice->setCurrentIndex(expiry ? m_choice->count() - 1 : 0);
}

std::optional<QString> ExpiryEdit::expiryText() const {
    if (wantsMoment()) return formatTime(toTime(m_moment->dateTime()));
    const int seconds = m_choice->currentData().toInt();
    if (seconds == 0) return std::nullopt;
    return formatTime(timeFromMs((QDateTime::currentSecsSinceEpoch() + seconds) * 1000));
}

} // namespace waypost::ui
