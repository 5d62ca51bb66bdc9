"use client";

import { Check, Monitor, Moon, Sun } from "lucide-react";
import { useTheme } from "next-themes";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { formatLabel } from "@/components/ui/format";
import { Menu, MenuItem } from "@/components/ui/menu";

const THEMES = { light: Sun, dark: Moon, system: Monitor };

export function ThemeSwitch(): ReactNode {
  const { theme, setTheme } = useTheme();
  return (
    <Menu
      trigger={
        <Button variant="ghost" size="icon" aria-label="Theme">
          <Sun className="dark:hidden" />
          <Moon className="not-dark:hidden" />
        </Button>
      }
    >
      {Object.entries(THEMES).map(([name, Icon]) => (
        <MenuItem key={name} role="menuitemradio" aria-checked={name === theme} onSelect={() => setTheme(name)}>
          <Icon />
          {formatLabel(name)}
          {name === theme && <Check className="ml-auto" />}
        </MenuItem>
      ))}
    </Menu>
  );
}
