package dev.sepia.activities.tofu;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What to plan.
 *
 * @param inheritedVariables values from the last apply; they yield to the others, and go if no longer declared
 * @param variableFile the text of a .tfvars file; {@code variables} win over it
 * @param startEmpty whether a module that keeps its state elsewhere may start without that state
 * @param providerLock the lock file of the previous Run; the repository's own wins
 * @param allowedProviders addresses such as {@code hashicorp/random} or {@code hashicorp/*}; null allows all
 * @param producerStates states by name, for {@code terraform_remote_state}
 */
public record PlanRequest(
        RunAccess access,
        String modulePath,
        PlanMode mode,
        Map<String, JsonNode> inheritedVariables,
        Map<String, JsonNode> variables,
        @Nullable String variableFile,
        @Nullable Path priorState,
        boolean startEmpty,
        @Nullable String providerLock,
        List<Import> imports,
        @Nullable List<String> allowedProviders,
        Map<String, byte[]> producerStates) {

    public record Import(String address, String id) {}

    public static Builder builder(RunAccess access) {
        return new Builder(access);
    }

    @Override
    public String toString() {
        return "PlanRequest[modulePath=" + modulePath + ", mode=" + mode + "]";
    }

    public static final class Builder {
        private final RunAccess access;
        private String modulePath = ".";
        private PlanMode mode = PlanMode.NORMAL;
        private Map<String, JsonNode> inheritedVariables = Map.of();
        private Map<String, JsonNode> variables = Map.of();
        private @Nullable String variableFile;
        private @Nullable Path priorState;
        private boolean startEmpty;
        private @Nullable String providerLock;
        private List<Import> imports = List.of();
        private @Nullable List<String> allowedProviders;
        private Map<String, byte[]> producerStates = Map.of();

        private Builder(RunAccess access) {
            this.access = access;
        }

        public Builder modulePath(String modulePath) {
            this.modulePath = modulePath;
            return this;
        }

        public Builder mode(PlanMode mode) {
            this.mode = mode;
            return this;
        }

        public Builder inheritedVariables(Map<String, JsonNode> inheritedVariables) {
            this.inheritedVariables = inheritedVariables;
            return this;
        }

        public Builder variables(Map<String, JsonNode> variables) {
            this.variables = variables;
            return this;
        }

        public Builder variableFile(@Nullable String variableFile) {
            this.variableFile = variableFile;
            return this;
        }

        public Builder priorState(@Nullable Path priorState) {
            this.priorState = priorState;
            return this;
        }

        public Builder startEmpty(boolean startEmpty) {
            this.startEmpty = startEmpty;
            return this;
        }

        public Builder providerLock(@Nullable String providerLock) {
            this.providerLock = providerLock;
            return this;
        }

        public Builder imports(List<Import> imports) {
            this.imports = imports;
            return this;
        }

        public Builder allowedProviders(@Nullable List<String> allowedProviders) {
            this.allowedProviders = allowedProviders;
            return this;
        }

        public Builder producerStates(Map<String, byte[]> producerStates) {
            this.producerStates = producerStates;
            return this;
        }

        public PlanRequest build() {
            return new PlanRequest(
                    access,
                    modulePath,
                    mode,
                    inheritedVariables,
                    variables,
                    variableFile,
                    priorState,
                    startEmpty,
                    providerLock,
                    imports,
                    allowedProviders,
                    producerStates);
        }
    }
}
