package dev.sepia.api.interfaces;

import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.launcher.Apps;
import dev.sepia.core.launcher.FileHandler;
import dev.sepia.core.launcher.FileQuery;
import dev.sepia.core.launcher.Launcher;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/workspaces/{workspace}")
@Tag(name = "Interfaces")
class AppController {
    private final Apps apps;

    AppController(Apps apps) {
        this.apps = apps;
    }

    record LauncherList(List<Launcher> launchers, @Nullable String nextCursor) {}

    record FileHandlerList(
            List<FileHandler> fileHandlers, @Nullable String nextCursor) {}

    @GetMapping("/launchers")
    @Operation(summary = "List the apps that the caller may open, ready to show")
    LauncherList listLaunchers(
            Caller caller,
            @PathVariable WorkspaceId workspace,
            @RequestParam(defaultValue = "false") boolean sidebar,
            PageRequest request) {
        Page<Launcher> page = apps.launchers(caller, workspace, sidebar, request);
        return new LauncherList(page.items(), page.nextCursor());
    }

    @GetMapping("/file-handlers")
    @Operation(summary = "List the apps with which the caller may open a file, the best first")
    FileHandlerList listFileHandlers(
            Caller caller,
            @PathVariable WorkspaceId workspace,
            @RequestParam(required = false) @Nullable String mimeType,
            @RequestParam(required = false) @Nullable String extension,
            @RequestParam(required = false) @Nullable String fileName,
            @RequestParam(required = false) @Nullable String fileId,
            PageRequest request) {
        Page<FileHandler> page =
                apps.fileHandlers(caller, workspace, new FileQuery(mimeType, extension, fileName, fileId), request);
        return new FileHandlerList(page.items(), page.nextCursor());
    }
}
