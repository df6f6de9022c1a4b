package dev.sepia.api.capsule;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.capsule.InstallConfigId;
import dev.sepia.core.installconfig.InstallConfig;
import dev.sepia.core.installconfig.InstallConfigs;
import dev.sepia.core.installconfig.InstallSettings;
import dev.sepia.core.installconfig.SettingsPatch;
import dev.sepia.core.installconfig.VariablesPatch;
import dev.sepia.core.json.Json;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

@RestController
@RequestMapping("/api/v1/capsule-configs")
@Tag(name = "Capsules")
class InstallConfigController {
    private final InstallConfigs configs;

    InstallConfigController(InstallConfigs configs) {
        this.configs = configs;
    }

    record InstallConfigView(
            InstallConfigId id,
            WorkspaceId workspaceId,
            @JsonUnwrapped InstallSettings settings,
            Set<String> variableNames,
            Instant updatedAt) {
        static InstallConfigView of(InstallConfigs.Summary summary) {
            InstallConfig config = summary.config();
            return new InstallConfigView(
                    config.id(), config.workspaceId(), config.settings(), summary.variableNames(), config.updatedAt());
        }
    }

    record InstallConfigPatch(
            @JsonUnwrapped SettingsPatch settings,
            @Nullable Map<String, JsonNode> variableMapping,
            @Nullable List<String> removeVariables) {
        VariablesPatch variables() {
            var values = new HashMap<>(requireNonNullElse(variableMapping, Map.of()));
            if (removeVariables != null) {
                removeVariables.forEach(name -> values.put(name, Json.MAPPER.nullNode()));
            }
            return new VariablesPatch(values, null);
        }

        @Override
        public String toString() {
            return "InstallConfigPatch";
        }
    }

    record InstallConfigReply(InstallConfigView installConfig) {}

    record InstallConfigList(
            List<InstallConfigView> installConfigs,
            @Nullable String nextCursor) {}

    @GetMapping
    @Operation(summary = "List InstallConfigs")
    InstallConfigList listInstallConfigs(Caller caller, @RequestParam WorkspaceId workspaceId, PageRequest request) {
        Page<InstallConfigView> page =
                configs.list(caller, workspaceId, request).map(InstallConfigView::of);
        return new InstallConfigList(page.items(), page.nextCursor());
    }

    @GetMapping("/{id}")
    @Operation(summary = "Read an InstallConfig, without the values of its variables")
    InstallConfigReply getInstallConfig(Caller caller, @PathVariable InstallConfigId id) {
        return new InstallConfigReply(InstallConfigView.of(configs.get(caller, id)));
    }

    @PatchMapping("/{id}")
    @Operation(summary = "Change settings or variables for the next plan")
    InstallConfigReply patchInstallConfig(
            Caller caller, @PathVariable InstallConfigId id, @RequestBody InstallConfigPatch body) {
        return new InstallConfigReply(
                InstallConfigView.of(configs.patch(caller, id, body.settings(), body.variables())));
    }
}
