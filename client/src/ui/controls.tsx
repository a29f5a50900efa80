import type { LucideIcon } from "lucide-preact";
import type { ButtonHTMLAttributes, ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { t } from "./messages";

interface ButtonProps extends Omit<ButtonHTMLAttributes<HTMLButtonElement>, "icon"> {
  kind?: "primary" | "plain" | "quiet" | "danger";
  icon?: LucideIcon;
  /** The name of a button that shows only its icon. */
  label?: string;
  /** Makes it a link. */
  href?: string;
}

export function Button(props: ButtonProps) {
  const { kind = "plain", icon: Icon, label, href, class: extra = "", children, ...rest } = props;
  const shared = {
    class: `button ${kind} ${children ? "" : "icon-only"} ${extra}`,
    "aria-label": label,
    title: label,
  };
  const content = (
    <>
      {Icon && <Icon aria-hidden />}
      {children}
    </>
  );
  return href ? (
    <a href={href} {...shared}>
      {content}
    </a>
  ) : (
    <button type="button" {...shared} {...rest}>
      {content}
    </button>
  );
}

interface SwitchProps {
  label: string;
  hint?: string;
  checked: boolean;
  disabled?: boolean;
  onChange: (checked: boolean) => void;
}

export function Switch({ label, hint, checked, disabled, onChange }: SwitchProps) {
  const id = useId();
  return (
    <label class="switch">
      <span>
        <span id={id}>{label}</span>
        {hint && <small id={`${id}-hint`}>{hint}</small>}
      </span>
      <input
        type="checkbox"
        role="switch"
        aria-checked={checked}
        aria-labelledby={id}
        aria-describedby={hint ? `${id}-hint` : undefined}
        checked={checked}
        disabled={disabled}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
    </label>
  );
}

interface ChoiceProps<T> {
  label: string;
  hideLabel?: boolean;
  hint?: string;
  /** Options with a `hint` are drawn as a list of cards, and others as one segmented row. */
  options: readonly { value: T; label: ComponentChildren; hint?: string }[];
  value: T;
  onChange: (value: T) => void;
}

export function Choice<T>({ label, hideLabel, hint, options, value, onChange }: ChoiceProps<T>) {
  const name = useId();
  return (
    <fieldset class="choice">
      <legend class={hideLabel ? "visually-hidden" : undefined}>{label}</legend>
      <div class={options.some((option) => option.hint) ? "choice-cards" : "choice-row"}>
        {options.map((option) => (
          <label key={String(option.value)}>
            <input
              type="radio"
              name={name}
              checked={option.value === value}
              onChange={() => onChange(option.value)}
            />
            <span>
              {option.label}
              {option.hint && <small>{option.hint}</small>}
            </span>
          </label>
        ))}
      </div>
      {hint && <small>{hint}</small>}
    </fieldset>
  );
}

export function Spinner({ label = t("loading") }: { label?: string }) {
  return (
    <p class="loading" role="status">
      <span class="spinner" />
      {label}
    </p>
  );
}

interface ProblemProps {
  error: Error | string;
  onRetry?: () => void;
}

export function Problem({ error, onRetry }: ProblemProps) {
  return (
    <div class="notice bad" role="alert">
      <span>{typeof error === "string" ? error : error.message}</span>
      {onRetry && <Button onClick={onRetry}>{t("retry")}</Button>}
    </div>
  );
}
