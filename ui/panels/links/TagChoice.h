#pragma once

#include "ui/kit/DropDown.h"

#include <QAbstractItemView>
#include <QCoreApplication>

namespace waypost::ui {

// One tag, or none. It is hidden while there are no tags.
class TagChoice : public ChoiceBox {
    Q_DECLARE_TR_FUNCTIONS(TagChoice)

public:
    explicit TagChoice(const QString& name) {
        setObjectName(name);
        setAccessibleName(tr("Tag"));
        setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
        setMinimumContentsLength(7);
        addItem(tr("Any tag"));
        hide();
    }

    [[nodiscard]] QString tag() const { return currentData().toString(); }

    // The chosen tag stays, even if no link has it any more.
    void setTags(QStringList tags) {
        const QSignalBlocker unchanged(this);
        const QString chosen = tag();
        if (!chosen.isEmpty() && !tags.contains(chosen)) tags.prepend(chosen);
        model()->removeRows(1, count() - 1);
        for (const QString& each : std::as_const(tags)) addItem(each, each);
        choose(chosen);
        view()->setMinimumWidth(
            std::min(view()->sizeHintForColumn(0) + spacing::page, 3 * sizeHint().width()));
        setHidden(tags.isEmpty());
    }

    void choose(const QString& tag) { setCurrentIndex(std::max(0, findData(tag))); }
};

} // namespace waypost::ui
