package dev.sepia.core.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.declaration.Profile;
import dev.sepia.core.interfaces.AuthorisedInterface;
import dev.sepia.core.interfaces.InterfaceId;
import dev.sepia.core.interfaces.Owner;
import java.net.URLEncoder;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/**
 * An app that opens files of some types.
 *
 * @param url has {@code :id} where the file's id goes, until it is filled
 */
public record FileHandler(
        InterfaceId interfaceId,
        String name,
        Owner ownerRef,
        String url,
        Appearance display,
        List<String> mimeTypes,
        List<String> extensions) {

    private static final Pattern PLACEHOLDER = Pattern.compile(":id\\b");

    static FileHandler of(AuthorisedInterface app) {
        String url = Profile.FILE_HANDLER.urlIn(app.resolvedInputs());
        return new FileHandler(
                app.id(),
                app.name(),
                app.owner(),
                url,
                Appearance.of(app, url),
                mimeTypes(app.document()),
                extensions(app.document()));
    }

    static List<String> mimeTypes(JsonNode document) {
        return words(document.path("mimeTypes"), FileQuery::mimeType);
    }

    static List<String> extensions(JsonNode document) {
        return words(document.path("extensions"), FileQuery::extension);
    }

    /** Fills in the file's id, and tells the app which Workspace the file is in. */
    FileHandler opening(String fileId, WorkspaceId workspace) {
        String filled = PLACEHOLDER
                .matcher(url)
                .replaceAll(URLEncoder.encode(fileId, UTF_8).replace("+", "%20"));
        int fragment = filled.contains("#") ? filled.indexOf('#') : filled.length();
        String address = filled.substring(0, fragment);
        String opened =
                address + (address.contains("?") ? "&" : "?") + "space_id=" + workspace + filled.substring(fragment);
        return new FileHandler(interfaceId, name, ownerRef, opened, display, mimeTypes, extensions);
    }

    private static List<String> words(JsonNode list, UnaryOperator<String> clean) {
        return list.valueStream()
                .map(word -> word.stringValue(""))
                .map(clean)
                .distinct()
                .toList();
    }
}
