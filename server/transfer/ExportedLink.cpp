#include "server/transfer/ExportedLink.h"

#include "server/base/Bytes.h"
#include "server/base/Csv.h"

namespace waypost::transfer {
namespace {

struct ExportedLink {
    const api::Link& link;
    const std::optional<QString>& owner;

    static void fields(auto& self, auto&& field) {
        field("short_code", self.link.shortCode);
        field("domain", self.link.domain);
        field("short_url", self.link.shortUrl);
        field("long_url", self.link.longUrl);
        field("title", self.link.title);
        field("tags", self.link.tags);
        field("clicks", self.link.clicks);
        field("status", self.link.status);
        field("created_at", self.link.createdAt);
        field("expires_at", self.link.expiresAt);
        field("revoked_at", self.link.revokedAt);
        field("owner", self.owner);
        field("alias", self.link.alias);
        field("erased", self.link.erased);
        field("redirect_status", self.link.redirectStatus);
        field("strict", self.link.strict);
        field("forward_query", self.link.forwardQuery);
        field("max_clicks", self.link.maxClicks);
        field("has_password", self.link.hasPassword);
        field("password_hash", self.link.passwordHash.value);
    }
};

template <class T> QString cellOf(const T& value) {
    if constexpr (api::detail::is<T, std::optional>)
        return value ? cellOf(*value) : QString();
    else if constexpr (std::is_same_v<T, api::Tags>)
        return QStringList(value.begin(), value.end()).join(u',');
    else if constexpr (std::is_same_v<T, bool>)
        return value ? QStringLiteral("true") : QStringLiteral("false");
    else if constexpr (std::is_integral_v<T>)
        return QString::number(value);
    else if constexpr (std::is_enum_v<T>)
        return nameOf(value);
    else if constexpr (std::is_same_v<T, Time>)
        return formatTime(value);
    else
        return value;
}

} // namespace

QByteArray exportHeader(ExportFormat format) {
    if (format != ExportFormat::Csv) return {};
    QStringList names;
    const ExportedLink blank{api::Link(), std::nullopt};
    ExportedLink::fields(blank,
                         [&](const char* name, const auto& /*value*/) { names << QLatin1String(name); });
    // Without the mark, Excel takes UTF-8 for the system's code page.
    return "\xEF\xBB\xBF" + csvLine(names);
}

void appendExported(std::string& text, ExportFormat format, const api::Link& link,
                    const std::optional<QString>& owner) {
    const ExportedLink exported{link, owner};
    if (format == ExportFormat::JsonLines) {
        api::appendJson(text, exported);
        text += '\n';
        return;
    }
    QStringList cells;
    cells.reserve(32);
    ExportedLink::fields(exported, [&](const char* /*name*/, const auto& value) { cells << cellOf(value); });
    text += viewOf(csvLine(cells));
}

} // namespace waypost::transfer
