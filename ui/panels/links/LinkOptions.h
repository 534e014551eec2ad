#pragma once

#include "server/api/LinkTypes.h"
#include "server/domain/Campaign.h"
#include "ui/kit/Form.h"

namespace waypost::ui {

class CheckBox;

// The fields that most links do without, for a new link or an edit: what describes it, what protects it, and
// the campaign that is added to its destination.
class LinkOptions : public QWidget {
    Q_OBJECT

public:
    // Adds its fields to `form`. `destination` is the form's field for the long URL.
    LinkOptions(Form& form, QLineEdit* destination);

    void load(const api::Link& link);
    void clear() { load({}); }

    // The destination, with the campaign, and every option. Without a new password, that is left empty.
    [[nodiscard]] Result<api::CreateLink> values() const;
    [[nodiscard]] bool removesPassword() const;
    [[nodiscard]] int countOfChosen() const;

signals:
    void changed();

private:
    void addCampaign(Form& form, QGridLayout* grid);
    [[nodiscard]] QString longUrl() const;
    void showResult();

    QLineEdit* m_destination;
    QLineEdit* m_title;
    QLineEdit* m_tags;
    QLineEdit* m_password;
    QLineEdit* m_maxClicks;
    CheckBox* m_forwardQuery;
    CheckBox* m_strict;
    CheckBox* m_removePassword;
    QList<std::pair<QString Campaign::*, QLineEdit*>> m_campaign;
    Label* m_result;
};

} // namespace waypost::ui
