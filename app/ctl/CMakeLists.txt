add_executable(waypostctl
    BatchCreate.cpp
    Cells.cpp
    CodeArgument.cpp
    LinkChanges.cpp
    Listener.cpp
    Output.cpp
    ServerAccess.cpp
    Session.cpp
    Syntax.cpp
    Table.cpp
    UrlList.cpp
    commands/Cache.cpp
    commands/Create.cpp
    commands/Edit.cpp
    commands/History.cpp
    commands/Key.cpp
    commands/List.cpp
    commands/Restore.cpp
    commands/Revoke.cpp
    commands/Show.cpp
    commands/Status.cpp
    main.cpp)
target_link_libraries(waypostctl PRIVATE waypost_client CLI11::CLI11)
waypost_precompile(waypostctl <QDateTime> <QEventLoop> <QNetworkAccessManager> <QUrl>)
