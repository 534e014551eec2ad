#include "app/ctl/Listener.h"

#include <QFile>
#include <QHostAddress>
#include <QtEndian>

#include <filesystem>
#include <optional>

namespace waypost::ctl {
namespace {

struct Socket {
    uint user = 0;
    std::string inode;
};

std::optional<Socket> socketListeningAt(const QUrl& address) {
    constexpr int addressColumn = 1;
    constexpr int stateColumn = 3;
    constexpr int userColumn = 7;
    constexpr int inodeColumn = 9;
    constexpr const char* listening = "0A";

    const quint32 host = qToBigEndian(QHostAddress(address.host()).toIPv4Address());
    const QByteArray wanted = QString::asprintf("%08X:%04X", host, address.port()).toLatin1();
    QFile table("/proc/net/tcp");
    if (!table.open(QIODevice::ReadOnly)) return std::nullopt;
    table.readLine(); // the headings
    while (true) {
        // Listeners come first, and a busy server's connections would take long to read.
        const QByteArrayList row = table.readLine().simplified().split(' ');
        if (row.size() <= inodeColumn || row[stateColumn] != listening) return std::nullopt;
        if (row[addressColumn] == wanted)
            return Socket{row[userColumn].toUInt(), row[inodeColumn].toStdString()};
    }
}

} // namespace

bool listensAt(const QUrl& address, qint64 pid, uint user) {
    const auto socket = socketListeningAt(address);
    if (!socket || socket->user != user) return false;

    namespace fs = std::filesystem;
    const fs::path name = "socket:[" + socket->inode + ']';
    std::error_code error;
    for (fs::directory_iterator descriptor("/proc/" + std::to_string(pid) + "/fd", error);
         descriptor != fs::directory_iterator(); descriptor.increment(error))
        if (fs::read_symlink(descriptor->path(), error) == name) return true;
    // A program that was granted port 80 hides its descriptors even from its user. The socket is
    // that user's all the same, and so is the token.
    return error == std::errc::permission_denied;
}

} // namespace waypost::ctl
