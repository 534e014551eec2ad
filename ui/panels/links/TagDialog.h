#pragma once

#include "server/api/LinkTypes.h"
#include "ui/kit/Dialog.h"
#include "ui/kit/Form.h"

namespace waypost::ui {

// Asks which tags to add to some links, or to take off them.
class TagDialog : public Dialog {
    Q_OBJECT

public:
    TagDialog(const QList<api::Link>& links, QWidget* parent);

signals:
    void chosen(const waypost::api::Tags& tags, bool adds);

private:
    void finish(bool adds);

    Form m_form;
    QLineEdit* m_tags;
};

} // namespace waypost::ui
