const NAME = /^[A-Za-z\d](?:[\w.-]{0,61}[A-Za-z\d])?$/;
const DNS_LABEL = /^[a-z\d](?:[a-z\d-]*[a-z\d])?$/;
const NAME_FORM = "1 to 63 letters, digits, '-', '_' or '.', with a letter or digit at each end";

/** Says why Kubernetes refuses the key of a label, taint or annotation; undefined when it accepts it. */
export function keyFault(key: string): string | undefined {
  const slash = key.indexOf("/");
  const prefix = key.slice(0, slash);
  if (slash >= 0 && (prefix.length > 253 || !prefix.split(".").every((part) => DNS_LABEL.test(part)))) {
    return "has a prefix that is not a lower-case DNS name of up to 253 characters";
  }
  return NAME.test(key.slice(slash + 1)) ? undefined : `is not an optional prefix and slash, then ${NAME_FORM}`;
}

/** Does the same for the value of a label or taint, which may be empty. */
export function valueFault(value: string): string | undefined {
  return value === "" || NAME.test(value) ? undefined : `is not ${NAME_FORM}`;
}
