#pragma once

#include "server/base/Address.h"
#include "server/base/MailSettings.h"
#include "server/base/Time.h"

#include <QByteArrayList>

#include <functional>
#include <memory>
#include <mutex>

namespace waypost {

// Carries HTTP posts and SMTP mails through libcurl. It follows no redirect, and verifies every
// certificate. All posts share one thread. Each mail under way has its own, because libcurl blocks while
// it waits for the server's verdict on a mail.
class Courier {
public:
    struct Parcel {
        QByteArray url;
        QByteArray body;
        Duration timeout{};
        QString caFile;
        // For HTTP.
        QByteArrayList headers;
        // If set, only public addresses and these are reached, and no proxy is used. Connections are
        // kept, so all of one courier's parcels must have the same guard.
        const std::vector<AddressRange>* guard = nullptr;
        // For SMTP.
        const MailUrl* smtp = nullptr;
        QByteArray from;
        QByteArray to;
    };

    struct Receipt {
        int status = 0;                   // HTTP's, or SMTP's last reply; 0 if there was none that counts
        QByteArray text;                  // the start of the body, or that reply
        QString failure;                  // empty if the exchange ran to its end
        std::optional<Address> forbidden; // where the guard is why
        Duration retryAfter{};
        Duration took{};
    };

    // It runs once, on a courier's thread, and must not wait.
    using Done = std::function<void(const Receipt&)>;

    Courier();
    ~Courier();
    Q_DISABLE_COPY_MOVE(Courier)

    void send(Parcel parcel, Done done);
    // Cuts short what is under way, and ends the threads. Nothing may be sent afterwards.
    void stop();

private:
    struct Loop;
    std::mutex m_mutex;
    // Made on demand, since most servers never send anything.
    std::vector<std::unique_ptr<Loop>> m_loops;
};

} // namespace waypost
