package dev.sepia.core.launcher;

import dev.sepia.core.access.Action;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.binding.AppFilter;
import dev.sepia.core.binding.UsableInterfaces;
import dev.sepia.core.declaration.Profile;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.interfaces.AuthorisedInterface;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import java.util.List;
import org.springframework.stereotype.Service;

/** Lists what a caller may open, in the order in which to offer it. */
@Service
public class Apps {
    private final UsableInterfaces usable;
    private final AppIndex index;

    Apps(UsableInterfaces usable, AppIndex index) {
        this.usable = usable;
        this.index = index;
    }

    /** By {@code sortOrder}, and then by title. */
    public Page<Launcher> launchers(Caller caller, WorkspaceId workspace, boolean sidebarOnly, PageRequest page) {
        List<String> tags = sidebarOnly ? List.of(AppIndex.SIDEBAR) : List.of();
        return list(caller, new AppFilter(workspace, Profile.UI_SURFACE, tags, List.of()), page)
                .map(Launcher::of);
    }

    /** Those that match, the best first: by MIME type and extension, by MIME type, by extension, and then as launchers are ordered. */
    public Page<FileHandler> fileHandlers(Caller caller, WorkspaceId workspace, FileQuery file, PageRequest page) {
        if (file.fitsNoHandler()) {
            caller.require(Action.READ, workspace);
            return new Page<>(List.of(), null);
        }
        String id = file.fileId();
        return list(caller, new AppFilter(workspace, Profile.FILE_HANDLER, file.mimeTypes(), file.extensions()), page)
                .map(FileHandler::of)
                .map(handler -> id == null ? handler : handler.opening(id, workspace));
    }

    private Page<AuthorisedInterface> list(Caller caller, AppFilter filter, PageRequest page) {
        Page<AuthorisedInterface> found = usable.apps(caller, filter, page);
        if (found.items().isEmpty() && page.cursor() != null && !index.contains(filter.workspace(), page.after())) {
            throw ErrorCode.CONFLICT.exception(
                    "The list has changed since the page before. Read it again from its start.");
        }
        return found;
    }
}
