#pragma once

#include "server/api/LocalAccess.h"
#include "server/base/SettingsSources.h"

#include <memory>

namespace waypost {

// A whole Waypost server, on threads of its own. It needs no event loop from its owner.
class Server {
public:
    // Blocks until the server is ready. A failure's code says what to mend: invalid_setting,
    // data_folder_locked, data_folder_unwritable, port_unavailable, database_too_new, disk_full,
    // database_unavailable, database_changed, node_id_taken.
    static Result<std::unique_ptr<Server>> start(const SettingsSources& sources, const Clock& clock,
                                                 Logger::Sink log = Logger::toStandardError);

    // Drains: answers the requests that have begun, saves the clicks, and closes the database.
    ~Server();
    Q_DISABLE_COPY_MOVE(Server)

    [[nodiscard]] const api::LocalAccess& localAccess() const;
    [[nodiscard]] const Endpoint& endpoint() const; // the public one, with the port it really got
    [[nodiscard]] const QString& baseUrl() const;

private:
    struct Parts;
    explicit Server(std::unique_ptr<Parts> parts);

    std::unique_ptr<Parts> m_parts;
};

} // namespace waypost
