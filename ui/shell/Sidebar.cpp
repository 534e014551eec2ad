#include "ui/shell/Sidebar.h"

#include "ui/kit/IconView.h"
#include "ui/kit/Icons.h"
#include "ui/kit/Label.h"

namespace waypost::ui {

Sidebar::Sidebar(QAction* footer) : m_entries(column(nullptr, 2)) {
    setLook(this, "sidebar");
    setFixedWidth(fontMetrics().height() * 23 / 2);

    auto* brand = row(nullptr, spacing::near + 2);
    brand->setContentsMargins(spacing::near - 2, spacing::near, 0, spacing::near);
    brand->addWidget(new IconView(28, applicationIcon()));
    brand->addWidget(new Label(tr("Waypost"), TextStyle::Heading), 1);

    auto* layout = column(this, spacing::near + 2, spacing::near + 2);
    layout->addLayout(brand);
    layout->addLayout(m_entries);
    layout->addStretch();
    layout->addWidget(buttonFor(footer, "nav"));
}

void Sidebar::addEntry(QAction* action) {
    m_entries->addWidget(buttonFor(action, "nav"));
}

} // namespace waypost::ui
