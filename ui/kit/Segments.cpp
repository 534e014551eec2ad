#include "ui/kit/Segments.h"

#include "ui/kit/Look.h"

namespace waypost::ui {

Segments::Segments(const QString& name, const QStringList& choices, int chosen) {
    setObjectName(name);
    setLook(this, "segments");
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    auto* layout = row(this, 0, 2);
    for (int index = 0; index < choices.size(); ++index) {
        auto* choice = button(name + QString::number(index), choices.at(index), "segment");
        choice->setCheckable(true);
        m_group.addButton(choice, index);
        layout->addWidget(choice);
    }
    setCurrent(chosen);
    connect(&m_group, &QButtonGroup::idToggled, this, [this](int /*index*/, bool checked) {
        if (checked) emit changed();
    });
}

void Segments::setCurrent(int index) {
    m_group.button(index)->setChecked(true);
}

} // namespace waypost::ui
