package dev.sepia.api.console;

/** An entry of the navigation. */
public enum Section {
    APPS("Apps", ""),
    CAPSULES("Capsules", "/capsules"),
    INBOX("Inbox", "/inbox"),
    TOOLS("Tools", "/tools"),
    CONNECTIONS("Connections", "/connections"),
    AUDIT("Audit", "/audit"),
    SETTINGS("Settings", "/settings");

    public final String label;
    public final String path;

    Section(String label, String path) {
        this.label = label;
        this.path = path;
    }
}
