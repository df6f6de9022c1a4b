package dev.sepia.worker;

import io.temporal.activity.ActivityExecutionContext;
import io.temporal.activity.ActivityInfo;
import io.temporal.common.interceptors.ActivityInboundCallsInterceptor;
import io.temporal.common.interceptors.ActivityInboundCallsInterceptorBase;
import io.temporal.common.interceptors.WorkerInterceptorBase;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/** Puts the plan Run's id on every line that a step of its change logs. */
final class RunIdsInLogs extends WorkerInterceptorBase {
    @Override
    public ActivityInboundCallsInterceptor interceptActivity(ActivityInboundCallsInterceptor next) {
        return new ActivityInboundCallsInterceptorBase(next) {
            private @Nullable String plan;

            @Override
            public void init(ActivityExecutionContext context) {
                ActivityInfo step = context.getInfo();
                plan = "Change".equals(step.getWorkflowType()) ? step.getWorkflowId() : null;
                super.init(context);
            }

            @Override
            public ActivityOutput execute(ActivityInput input) {
                if (plan == null) {
                    return super.execute(input);
                }
                try (var _ = MDC.putCloseable("planRunId", plan)) {
                    return super.execute(input);
                }
            }
        };
    }
}
