#include "server/ops/Orders.h"

#include "server/storage/AuditTable.h"

namespace waypost {
namespace {

using namespace storage;

QJsonValue asJson(const controls::Control* order) {
    if (order == nullptr) return QJsonObject{{"in_force", false}};
    return QJsonObject{{"in_force", true},
                       {"action", order->value.isEmpty() ? QJsonValue() : order->value},
                       {"expires_at", api::encode(order->expiresAt)}};
}

} // namespace

QString forAudit(const QString& callerKey) {
    const auto range = AddressRange::parse(callerKey);
    if (!range) return callerKey;
    const int bits = range->first.isV4() ? 120 : 48;
    return range->bits <= bits ? callerKey
                               : "in " + AddressRange{range->first.firstBits(bits), bits}.toString();
}

Result<api::Confirmation> Orders::set(const Account& actor, const QString& action,
                                      const controls::Control& order, bool inForce) const {
    return announcer.commit(changes::Kind::Controls, {}, [&](Sql& sql) -> Result<void> {
        const Time now = clock.now();
        WAYPOST_TRY(const auto all, controls::all(sql, now));
        const auto before = std::ranges::find_if(
            all, [&](const auto& it) { return it.kind == order.kind && it.target == order.target; });
        const auto changes =
            api::changesBetween(asJson(before == all.end() ? nullptr : &*before),
                                asJson(inForce ? &order : nullptr), {"in_force", "action", "expires_at"});
        if (changes.isEmpty()) return {};
        WAYPOST_CHECK(inForce ? controls::set(sql, order, now)
                              : controls::remove(sql, order.kind, order.target));
        const bool isCaller = order.kind == controls::Kind::CallerRule;
        return audit::record(sql, actor, now, action, isCaller ? forAudit(order.target) : order.target,
                             changes);
    });
}

} // namespace waypost
