package dev.sepia.core.launcher;

import static java.util.Objects.requireNonNullElse;

import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.declaration.Profile;
import dev.sepia.core.interfaces.Declared;
import dev.sepia.core.interfaces.Interface;
import java.util.Locale;
import java.util.stream.Stream;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Keeps the table {@code app} in step with the declarations of launchers and file handlers. */
@Component
class AppIndex {
    /** A file handler's tags are its MIME types, which have a slash, and its extensions, which start with a dot. */
    static final String SIDEBAR = "sidebar";

    private static final int LONGEST_TAG = 256;

    private final JdbcClient jdbc;

    AppIndex(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    @EventListener
    void follow(Declared event) {
        Interface target = event.target();
        if (target.generation() > 1) {
            jdbc.sql("delete from app where interface_id = ?")
                    .param(target.id().value())
                    .update();
        }
        String type = target.spec().type();
        boolean launcher = type.equals(Profile.UI_SURFACE.type());
        if (target.isRetired() || !(launcher || type.equals(Profile.FILE_HANDLER.type()))) {
            return;
        }
        JsonNode document = target.spec().document();
        Stream<String> tags = launcher
                ? Stream.of(SIDEBAR).filter(_ -> Launcher.hasSidebar(document))
                : Stream.concat(FileHandler.mimeTypes(document).stream(), FileHandler.extensions(document).stream());
        jdbc.sql("insert into app values (?, ?, ?, ?, ?, ?)")
                .params(target.id().value(), target.workspaceId().value(), type)
                .param(requireNonNullElse(Appearance.sortOrder(document), Double.POSITIVE_INFINITY))
                .param(Appearance.title(document, target.name()).toLowerCase(Locale.ROOT))
                .param(tags.filter(tag -> tag.length() <= LONGEST_TAG).toArray(String[]::new))
                .update();
    }

    boolean contains(WorkspaceId workspace, String interfaceId) {
        return jdbc.sql("select exists (select from app where workspace_id = ? and interface_id = ?)")
                .params(workspace.value(), interfaceId)
                .query(Boolean.class)
                .single();
    }
}
