#pragma once

#include "server/api/Json.h"

namespace waypost::api {

enum class Interval : std::uint8_t { Hour, Day };

inline QStringList namesOf(Interval /*tag*/) {
    return {"hour", "day"};
}

// With neither a link nor a tag, it is about all links.
struct StatsQuery {
    QString link; // as Link::name() gives it
    QString tag;
    Interval interval = Interval::Day;
    // The first and last day, like 2031-01-01. By default up to today: 30 days, or 2 by the hour.
    QString from;
    QString to;
    QString timeZone; // an IANA name; by default UTC
};

struct ClicksAt {
    QString start; // RFC 3339 with the zone's offset, so it reads as the viewer's clock did
    qint64 clicks = 0;

    static void fields(auto& self, auto&& field) {
        field("start", self.start);
        field("clicks", self.clicks);
    }
};

// Besides real names there are "(direct)" for no referrer, "(unknown)", and "(other)" for the rare ones.
struct ClicksFrom {
    QString name;
    qint64 clicks = 0;

    static void fields(auto& self, auto&& field) {
        field("name", self.name);
        field("clicks", self.clicks);
    }
};

// Redirects that were no click.
struct CountedApart {
    qint64 bots = 0;
    qint64 previews = 0;
    qint64 prefetches = 0;
    qint64 heads = 0;

    static void fields(auto& self, auto&& field) {
        field("bots", self.bots);
        field("previews", self.previews);
        field("prefetches", self.prefetches);
        field("heads", self.heads);
    }
};

struct Stats {
    QString timeZone;
    Interval interval{};
    qint64 clicks = 0; // in the series
    std::vector<ClicksAt> series;
    // Most clicks first.
    std::vector<ClicksFrom> referrers;
    std::vector<ClicksFrom> browsers;
    std::vector<ClicksFrom> systems;
    std::vector<ClicksFrom> devices;   // desktop, phone, tablet, tv
    std::vector<ClicksFrom> countries; // ISO 3166 codes
    CountedApart apart;

    // The columns are kind, name and count.
    [[nodiscard]] QByteArray toCsv() const;

    static void fields(auto& self, auto&& field) {
        field("time_zone", self.timeZone);
        field("interval", self.interval);
        field("clicks", self.clicks);
        field("series", self.series);
        field("referrers", self.referrers);
        field("browsers", self.browsers);
        field("systems", self.systems);
        field("devices", self.devices);
        field("countries", self.countries);
        field("apart", self.apart);
    }
};

} // namespace waypost::api
