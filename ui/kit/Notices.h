#pragma once

#include "ui/kit/Banner.h"

namespace waypost::ui {

struct Notice {
    Tone tone = Tone::Warning;
    QString text;
    Offer offer;
};

// What is wrong right now, a banner each. It takes no room while all is well.
class Notices : public QWidget {
public:
    Notices() : m_layout(column(this, spacing::near - 2)) { hide(); }

    void setNotices(const QList<Notice>& notices) {
        while (m_banners.size() > notices.size()) delete m_banners.takeLast();
        while (m_banners.size() < notices.size())
            m_layout->addWidget(m_banners.emplaceBack(new Banner("problem")));
        for (qsizetype i = 0; i < notices.size(); ++i)
            m_banners.at(i)->showMessage(notices.at(i).tone, notices.at(i).text, notices.at(i).offer);
        setHidden(notices.isEmpty());
    }

private:
    QVBoxLayout* m_layout;
    QList<Banner*> m_banners;
};

} // namespace waypost::ui
