package dev.sepia.activities.git;

import com.google.common.base.Splitter;
import dev.sepia.core.source.GitRef;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A submodule to check out. Its URL is still as .gitmodules has it, so it may be relative or hold a token. */
record Submodule(String path, String url, GitRef commit) {
    private static final int MAX_SETTINGS_LENGTH = 1 << 20;

    /**
     * The submodules that {@code git submodule update --init} would fetch.
     *
     * @param settings .gitmodules, as {@code git config -z --list} prints it
     * @param pinned the commits that the tree pins, by path
     */
    static List<Submodule> declared(String settings, Map<String, GitRef> pinned) {
        if (settings.length() > MAX_SETTINGS_LENGTH) {
            throw Budget.exceeded("has a .gitmodules of more than 1 MiB");
        }
        Map<String, String> values = new LinkedHashMap<>();
        for (String setting : Splitter.on('\0').omitEmptyStrings().split(settings)) {
            String[] keyAndValue = setting.split("\n", 2);
            values.put(keyAndValue[0], keyAndValue.length == 2 ? keyAndValue[1] : "");
        }
        Map<String, Submodule> byPath = new TreeMap<>();
        values.forEach((key, path) -> {
            GitRef commit = pinned.get(path);
            if (key.startsWith("submodule.") && key.endsWith(".path") && commit != null) {
                String section = key.substring(0, key.length() - "path".length());
                if (!"none".equals(values.get(section + "update"))) {
                    byPath.put(path, new Submodule(path, values.getOrDefault(section + "url", ""), commit));
                }
            }
        });
        return List.copyOf(byPath.values());
    }

    @Override
    public String toString() {
        return path;
    }
}
