const LOGS =
  /^(p?print|f?printf|f?puts|fflush|perror|(e?print(ln)?|trace|debug|info|warn|error|dbg|log|eyre|anyhow|event)!)$|\.(debug|info|warn|warning|error|exception|critical|trace|success|log_(debug|info|warn|error|trace)|print|print_exc|f?printf|pprint)$|(node|logger|logging)\.log$|std(err|out)\.(write|flush)$|^_?(log|dprint|(log|print)_(debug|info|warn\w*|error)|debug_print|(LOG|ROS|RCLCPP|SPDLOG)_[A-Z_]+)$/;

/** Whether a function of this dotted name only prints or logs. */
export const isLogging = (callee: string): boolean => LOGS.test(callee);
